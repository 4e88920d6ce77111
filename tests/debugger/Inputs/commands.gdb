break gdb.swift:33
run
tbreak __allocating_init
continue
tbreak _swift_allocObject_
continue
tbreak swift_slowAlloc
continue
backtrace
tbreak teach
continue
next
next
tbreak gdb.swift:27
continue
info locals
info args
print *self
print self.name
x/4gx self
tbreak swift_once
continue
print hours
