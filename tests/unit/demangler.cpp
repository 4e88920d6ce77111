#include "support/unit.h"
#include "tools/demangle/demangle.h"

PROPERTY(damagedSymbolsAreReadOrPassedThrough) {
  static constexpr llvm::StringRef symbols[] = {
      "$s4demo6commonySay7ElementQzGx_q_tSTRzSTR_SQADRQACQy_ADRSr0_lF",
      "$sSiSdIegyd_SiSdIegnr_TRTA",
      "$s4demo8capturesyyFSSycfU_Tf0ss_n",
      "$s4demo003BJgopyS2iFSbSiXEfU_",
      "$sSa5countSivgSi_Tg5",
      "$s4demo4BitsVAA10SuffixableAA4TailAaDP_AFWT"};
  for (int round = 0; round < 20; ++round) {
    std::string symbol = test.pick(symbols).str();
    for (unsigned edits = 1 + test.below(3); edits > 0; --edits)
      symbol.replace(2 + test.below(symbol.size() - 2), test.below(3),
                     test.pick(symbols).substr(2 + test.below(16), test.below(4)));
    std::string filtered;
    llvm::raw_string_ostream out(filtered);
    apus::demangleText("<" + symbol + ">", apus::DemangleStyle::Full, out);
    EXPECT(filtered == "<" + apus::demangle(symbol).value_or(symbol) + ">");
  }
}
