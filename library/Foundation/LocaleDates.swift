// A locale's words and patterns for dates. They are those of Unicode's CLDR.

/// Each list is joined by bars. The patterns go from short to full, and a join goes between a date and a time.
struct DateLanguage {
  var months: String, shortMonths: String, weekdays: String, shortWeekdays: String
  var halfDays = "AM|PM"
  var eras: String, dates: String
  var times = "HH:mm|HH:mm:ss|HH:mm:ss z|HH:mm:ss zzzz"
  var joins = " | | | "
}

extension Locale {
  var english: DateLanguage {
    var words = DateLanguage(
      months: "January|February|March|April|May|June|July|August|September|October|November|December", shortMonths: "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec",
      weekdays: "Sunday|Monday|Tuesday|Wednesday|Thursday|Friday|Saturday", shortWeekdays: "Sun|Mon|Tue|Wed|Thu|Fri|Sat", eras: "BC|AD",
      dates: isAmerican ? "M/d/yy|MMM d, y|MMMM d, y|EEEE, MMMM d, y" : "dd/MM/y|d MMM y|d MMMM y|EEEE, d MMMM y", joins: ", | 'at' | 'at' | 'at' ")
    if regionCode == "GB" { words.halfDays = "am|pm" } else { words.times = "h:mm\u{202F}a|h:mm:ss\u{202F}a|h:mm:ss\u{202F}a z|h:mm:ss\u{202F}a zzzz" }
    if identifier.isEmpty { (words.months, words.weekdays) = ("M01|M02|M03|M04|M05|M06|M07|M08|M09|M10|M11|M12", words.shortWeekdays) }
    if identifier.isEmpty { words.shortMonths = words.months }
    return words
  }

  var dateLanguage: DateLanguage {
    let numbered = "1月|2月|3月|4月|5月|6月|7月|8月|9月|10月|11月|12月"
    switch languageCode ?? "en" {
    case "en": return english
    case "de":
      return DateLanguage(
        months: "Januar|Februar|März|April|Mai|Juni|Juli|August|September|Oktober|November|Dezember", shortMonths: "Jan.|Feb.|März|Apr.|Mai|Juni|Juli|Aug.|Sept.|Okt.|Nov.|Dez.",
        weekdays: "Sonntag|Montag|Dienstag|Mittwoch|Donnerstag|Freitag|Samstag", shortWeekdays: "So.|Mo.|Di.|Mi.|Do.|Fr.|Sa.", eras: "v. Chr.|n. Chr.",
        dates: "dd.MM.yy|dd.MM.y|d. MMMM y|EEEE, d. MMMM y", joins: ", |, | 'um' | 'um' ")
    case "fr":
      return DateLanguage(
        months: "janvier|février|mars|avril|mai|juin|juillet|août|septembre|octobre|novembre|décembre",
        shortMonths: "janv.|févr.|mars|avr.|mai|juin|juil.|août|sept.|oct.|nov.|déc.", weekdays: "dimanche|lundi|mardi|mercredi|jeudi|vendredi|samedi",
        shortWeekdays: "dim.|lun.|mar.|mer.|jeu.|ven.|sam.", eras: "av. J.-C.|ap. J.-C.", dates: "dd/MM/y|d MMM y|d MMMM y|EEEE d MMMM y", joins: " | 'à' | 'à' | 'à' ")
    case "es":
      return DateLanguage(
        months: "enero|febrero|marzo|abril|mayo|junio|julio|agosto|septiembre|octubre|noviembre|diciembre", shortMonths: "ene|feb|mar|abr|may|jun|jul|ago|sept|oct|nov|dic",
        weekdays: "domingo|lunes|martes|miércoles|jueves|viernes|sábado", shortWeekdays: "dom|lun|mar|mié|jue|vie|sáb", halfDays: "a.\u{A0}m.|p.\u{A0}m.", eras: "a. C.|d. C.",
        dates: "d/M/yy|d MMM y|d 'de' MMMM 'de' y|EEEE, d 'de' MMMM 'de' y", times: "H:mm|H:mm:ss|H:mm:ss z|H:mm:ss (zzzz)", joins: ", |, |, |, ")
    case "it":
      return DateLanguage(
        months: "gennaio|febbraio|marzo|aprile|maggio|giugno|luglio|agosto|settembre|ottobre|novembre|dicembre", shortMonths: "gen|feb|mar|apr|mag|giu|lug|ago|set|ott|nov|dic",
        weekdays: "domenica|lunedì|martedì|mercoledì|giovedì|venerdì|sabato", shortWeekdays: "dom|lun|mar|mer|gio|ven|sab", eras: "a.C.|d.C.",
        dates: "dd/MM/yy|d MMM y|d MMMM y|EEEE d MMMM y", joins: ", |, | 'alle' 'ore' | 'alle' 'ore' ")
    case "pt":
      return DateLanguage(
        months: "janeiro|fevereiro|março|abril|maio|junho|julho|agosto|setembro|outubro|novembro|dezembro",
        shortMonths: "jan.|fev.|mar.|abr.|mai.|jun.|jul.|ago.|set.|out.|nov.|dez.", weekdays: "domingo|segunda-feira|terça-feira|quarta-feira|quinta-feira|sexta-feira|sábado",
        shortWeekdays: "dom.|seg.|ter.|qua.|qui.|sex.|sáb.", eras: "a.C.|d.C.", dates: "dd/MM/y|d 'de' MMM 'de' y|d 'de' MMMM 'de' y|EEEE, d 'de' MMMM 'de' y",
        joins: ", |, | 'às' | 'às' ")
    case "nl":
      return DateLanguage(
        months: "januari|februari|maart|april|mei|juni|juli|augustus|september|oktober|november|december", shortMonths: "jan|feb|mrt|apr|mei|jun|jul|aug|sep|okt|nov|dec",
        weekdays: "zondag|maandag|dinsdag|woensdag|donderdag|vrijdag|zaterdag", shortWeekdays: "zo|ma|di|wo|do|vr|za", eras: "v.Chr.|n.Chr.",
        dates: "dd-MM-y|d MMM y|d MMMM y|EEEE d MMMM y", joins: ", |, | 'om' | 'om' ")
    case "ja":
      return DateLanguage(
        months: numbered, shortMonths: numbered, weekdays: "日曜日|月曜日|火曜日|水曜日|木曜日|金曜日|土曜日", shortWeekdays: "日|月|火|水|木|金|土", halfDays: "午前|午後",
        eras: "紀元前|西暦", dates: "y/MM/dd|y/MM/dd|y年M月d日|y年M月d日 EEEE", times: "H:mm|H:mm:ss|H:mm:ss z|H時mm分ss秒 zzzz")
    case "zh":
      return DateLanguage(
        months: "一月|二月|三月|四月|五月|六月|七月|八月|九月|十月|十一月|十二月", shortMonths: numbered, weekdays: "星期日|星期一|星期二|星期三|星期四|星期五|星期六",
        shortWeekdays: "周日|周一|周二|周三|周四|周五|周六", halfDays: "上午|下午", eras: "公元前|公元", dates: "y/M/d|y年M月d日|y年M月d日|y年M月d日 EEEE",
        times: "HH:mm|HH:mm:ss|z HH:mm:ss|zzzz HH:mm:ss")
    default: refuse("words for dates")
    }
  }

  func list(_ text: String) -> [String] { text.utf8.split(separator: UInt8(ascii: "|")).map { String(Substring($0)) } }

  /// The names, as a pattern letter repeated `width` times asks for them.
  func names(_ long: String, _ short: String, width: Int) -> [String] {
    if width > 4 { requireEnglish(for: "narrow names") }
    return width == 4 ? list(long) : width < 4 ? list(short) : list(short).map { String($0.prefix(width - 4)) }
  }

  func monthNames(width: Int) -> [String] { names(dateLanguage.months, dateLanguage.shortMonths, width: width) }
  func weekdayNames(width: Int) -> [String] { names(dateLanguage.weekdays, dateLanguage.shortWeekdays, width: width) }
  func eraNames(width: Int) -> [String] { names(languageCode == "en" ? "Before Christ|Anno Domini" : dateLanguage.eras, dateLanguage.eras, width: width) }
  func quarterNames(width: Int) -> [String] { names("1st quarter|2nd quarter|3rd quarter|4th quarter", "Q1|Q2|Q3|Q4", width: width) }
  var halfDayNames: [String] { list(dateLanguage.halfDays) }

  func pattern(date: DateFormatter.Style, time: DateFormatter.Style) -> String {
    func pick(_ choices: KeyPath<DateLanguage, String>, _ style: DateFormatter.Style) -> String { style == .none ? "" : list(dateLanguage[keyPath: choices])[Int(style.rawValue) - 1] }
    return pick(\.dates, date) + pick(\.joins, time == .none ? .none : date) + pick(\.times, time)
  }

  /// Arranges the fields of a skeleton such as `yMMMd`, in which `j` is the hour as the locale counts it.
  func pattern(template: String) -> String {
    requireEnglish(for: "date templates")
    func field(_ letters: String) -> String { template.filter(letters.contains) }
    func joined(_ parts: [String], _ separator: String) -> String { parts.filter { !$0.isEmpty }.joined(separator: separator) }
    func widened(_ text: String, if isWide: Bool) -> String { isWide && text.count == 1 ? text + text : text }
    let year = joined([field("yY"), field("G")], " "), month = field("ML"), day = field("d"), weekday = field("E")
    var date: String
    if (1...2).contains(month.count) {
      let isPadded = !isAmerican && !(year.isEmpty && day.isEmpty), both = [widened(month, if: isPadded), widened(day, if: isPadded)]
      date = joined((isAmerican ? both : both.reversed()) + [year], "/")
    } else {
      date = isAmerican && !day.isEmpty ? joined([joined([month, day], " "), year], ", ") : joined([day, month, field("Q"), year], " ")
    }
    date = joined([joined([weekday, date], month.isEmpty || (regionCode == "GB" && year.isEmpty) ? " " : ", "), field("D"), field("w")], " ")

    let hour = field("jJhH"), countsTo24 = hour.first == "H" || (hour.first != "h" && regionCode == "GB"), seconds = joined([field("s"), field("S")], ".")
    let clock = [countsTo24 ? "HH" : String(repeating: "h", count: min(hour.count, 2)), widened(field("m"), if: !hour.isEmpty || !seconds.isEmpty)]
    var time = joined(clock.dropFirst(hour.isEmpty ? 1 : 0) + [(field("s").count == 1 && !clock[1].isEmpty ? "s" : "") + seconds], ":")
    if !hour.isEmpty && !countsTo24 && hour.first != "J" { time += "\u{202F}a" }
    return joined([date, joined([time, field("zZOxXV")], " ")], date == weekday ? " " : month.count > 2 ? " 'at' " : ", ")
  }
}
