//! Dates as feeds and services write them: ISO 8601, RFC 2822, and the many slips of both.
//!
//! What could mean two things, such as `03/04/2024` or an unknown zone, is not guessed.

use std::sync::LazyLock;

use jiff::civil::Date;
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp};
use regex::{Captures, Regex};

const MONTHS: &str =
    "january february march april may june july august september october november december";
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
/// Words between the parts of a date.
const FILLERS: [&str; 10] = ["t", "at", "of", "st", "nd", "rd", "th", "年", "月", "日"];

/// A time without a zone is taken for UTC, and a day without a time for its start.
pub fn parse(text: &str) -> Option<Timestamp> {
    static TIME: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?x)
            (?<hour>[0-9]{1,2}):(?<minute>[0-9]{2}) (?::(?<second>[0-9]{2}(?:\.[0-9]+)?))?
            \ * (?:(?<half>[ap])\.?m\.?)?
            \ * (?<zone>[a-z]+)? \ * (?:(?<sign>[+-])(?<hours>[0-9]{1,2}?):?(?<minutes>[0-9]{2})?(?-u:\b))?
            \ * (?:\(.*\)|\[.*\])?";
        Regex::new(pattern).expect("the pattern is valid")
    });
    if text.len() > 100 {
        return None;
    }
    let text = text.trim().to_lowercase();
    let (day, time, offset) = match TIME.captures(&text) {
        Some(time) => (day(&TIME.replace(&text, " "))?, since_midnight(&time)?, offset(&time)?),
        None => (day(&text)?, SignedDuration::ZERO, Offset::UTC),
    };
    offset.to_timestamp(day.at(0, 0, 0, 0)).ok()?.checked_add(time).ok()
}

fn day(text: &str) -> Option<Date> {
    // A word before a comma is the weekday, in whatever language.
    let is_weekday = |word: &str| word.chars().all(|c| c.is_alphabetic() || c == '.');
    let text = text.split_once(',').filter(|(word, _)| is_weekday(word)).map_or(text, |it| it.1);
    let place = |word: &str, names: &str| {
        names.split(' ').position(|name| word.len() >= 3 && name.starts_with(word))
    };
    let words: Vec<_> = (text.split(|c: char| !c.is_alphabetic()))
        .filter(|word| !word.is_empty() && !FILLERS.contains(word))
        .filter(|word| place(word, WEEKDAYS).is_none())
        .collect();
    let numbers: Vec<_> =
        text.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty()).collect();
    let (year, month, day) = match (&words[..], &numbers[..]) {
        ([], &[year, month, day]) if year.len() == 4 => (year, month.parse().ok()?, day),
        ([], &[all]) if all.len() == 8 => (&all[..4], all[4..6].parse().ok()?, &all[6..]),
        ([month], &[first, second]) => {
            let (year, day) = if first.len() == 4 { (first, second) } else { (second, first) };
            (year, place(month, MONTHS)? as i8 + 1, day)
        }
        _ => return None,
    };
    // RFC 2822 says which century two digits mean.
    let year = match (year.len(), year.parse().ok()?) {
        (2, year @ ..50) => year + 2000,
        (2, year) => year + 1900,
        (4, year) => year,
        _ => return None,
    };
    Date::new(year, month, day.parse().ok()?).ok()
}

fn since_midnight(time: &Captures) -> Option<SignedDuration> {
    let (hour, minute) = (time["hour"].parse::<i64>().ok()?, time["minute"].parse::<i64>().ok()?);
    let hour = match time.name("half").map(|half| half.as_str()) {
        Some("a") => hour % 12,
        Some(_) => hour % 12 + 12,
        // Some feeds write the first hour of a day as 24.
        None if hour == 24 => 0,
        None => hour,
    };
    let second: f64 = time.name("second").map_or(Ok(0.0), |it| it.as_str().parse()).ok()?;
    (hour < 24 && minute < 60 && second < 61.0).then(|| {
        SignedDuration::from_mins(hour * 60 + minute) + SignedDuration::from_secs_f64(second)
    })
}

fn offset(time: &Captures) -> Option<Offset> {
    let part = |name| time.name(name).map(|it| it.as_str());
    let minutes = match (part("sign"), part("zone")) {
        (Some(sign), _) => {
            let number = |name| part(name).map_or(Ok(0), str::parse::<i32>).ok();
            (number("hours")? * 60 + number("minutes")?) * if sign == "-" { -1 } else { 1 }
        }
        (None, None | Some("z" | "ut" | "utc" | "gmt")) => 0,
        (None, Some(zone)) => 60 * zone_hours(zone)?,
    };
    Offset::from_seconds(minutes * 60).ok()
}

/// RFC 2822's zones, and a few others that have one meaning.
fn zone_hours(zone: &str) -> Option<i32> {
    Some(match zone {
        "pst" => -8,
        "pdt" | "mst" => -7,
        "mdt" | "cst" => -6,
        "cdt" | "est" => -5,
        "edt" => -4,
        "cet" => 1,
        "cest" | "eet" => 2,
        "eest" | "msk" => 3,
        "hkt" | "sgt" => 8,
        "jst" | "kst" => 9,
        "aest" => 10,
        "aedt" => 11,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn one_moment_in_many_forms() {
        for text in [
            "2024-03-05T14:00:00Z",
            "2024-03-05T22:00:00.000+08:00",
            "2024-03-05T19:30+0530",
            "2024-03-05T16:00:00+02",
            "2024-03-05 22:00:00 +0800",
            "2024-03-05 22:00:00 +800",
            "2024/3/5 14:00:00",
            "2024年3月5日 14:00",
            " Tue, 05 Mar 2024 14:00:00",
            "Tue 5 Mar 2024 14:00:00 GMT",
            "Thurs, 5 March 24 9:00 EST",
            "mar., 05 Mar 2024 06:00:00 -0800 (PST)",
            "March 5th, 2024 at 2:00 PM",
            "Tuesday, 05-Mar-24 15:00:00 CET",
            "Tue Mar 05 14:00:00 +0000 2024",
            "Tue Mar  5 14:00:00 2024",
            "Tue Mar 05 2024 22:00:00 GMT+0800 (China Standard Time)",
            "5 Mar 2024 22:00 UTC+8",
        ] {
            assert_eq!(parse(text), "2024-03-05T14:00:00Z".parse().ok(), "{text}");
        }
        for text in ["2024-03-05", "20240305", "Mar 5, 2024", "5 Mar 2024 12:00 am"] {
            assert_eq!(parse(text), "2024-03-05T00:00:00Z".parse().ok(), "{text}");
        }
    }

    #[test]
    fn what_is_ambiguous_or_impossible_is_no_date() {
        for text in [
            "",
            "03/04/2024",
            "2024-02-30",
            "2024-03-05 25:00",
            "5 Mar 2024 14:00 IST",
            "Mar, 05 Ene 2024",
            "2024年3月5日 下午2:00",
            "March 2024",
        ] {
            assert_eq!(parse(text), None, "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::tests::seeded(256))]

        #[test]
        fn the_standard_forms_are_read_exactly(second in 0..4_000_000_000_i64, quarters in -48..56) {
            let time = Timestamp::from_second(second).unwrap();
            let zoned = time.to_zoned(Offset::from_seconds(quarters * 900).unwrap().to_time_zone());
            for form in ["%a, %d %b %Y %T %z", "%FT%T%:z"] {
                prop_assert_eq!(parse(&zoned.strftime(form).to_string()), Some(time));
            }
        }
    }
}
