#pragma once

#include "sema/decls/type_resolver.h"
