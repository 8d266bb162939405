//! Parsing dates and times into seconds since 1970-01-01 UTC.

use super::cells::Cell;
use chrono::format::{Parsed, StrftimeItems};
use chrono::{DateTime, Datelike, Month, Months, NaiveDate, NaiveDateTime, NaiveTime};

pub(super) const SECONDS_PER_DAY: f64 = 86_400.0;
/// The unit of a time of day that has no date.
pub(super) const TIME_ONLY: char = 'T';
/// The unit of a date whose UTC offset is not zero.
const ZONED: char = 'Z';
/// The unit of a date in UTC, which is compatible with both local and zoned dates.
pub(super) const UTC: char = 'U';

/// Parses `2020-03-01`, `01/03/2020`, `1 Mar 2020`, `2020-03` or `2020-Q1`, a time, or a date and a time.
///
/// A two-digit year is parsed as a year from 0 to 99, which [`assign_centuries`] completes.
pub(super) fn parse_date(text: &str) -> Cell {
    let (date, time, zone) = split_timestamp(text);
    let Some(seconds) = parse_time(time, zone) else { return Cell::Invalid };
    let parts: Vec<&str> = date.split(['/', '-', '.', ' ', ',']).filter(|part| !part.is_empty()).take(4).collect();
    let build_date = |year: &str, month: &str, day: &str| {
        NaiveDate::from_ymd_opt(year.parse().ok()?, parse_month(month)?, day.parse().ok()?)
    };
    let is_numeric = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let is_year = |part: &str| part.len() == 4 && is_numeric(part);
    let [american, french] = match parts[..] {
        [] if date.is_empty() && !time.is_empty() => [NaiveDate::from_ymd_opt(1970, 1, 1); 2],
        [period] if !is_numeric(period) => {
            [period.split_at_checked(4).and_then(|(year, rest)| parse_period(year, rest)); 2]
        }
        [year, period] | [period, year] if is_year(year) && (!is_numeric(period) || date.contains(['/', '-'])) => {
            [parse_period(year, period); 2]
        }
        [year, month, day] if is_year(year) => [build_date(year, month, day); 2],
        [first, second, year] if matches!(year.len(), 2 | 4) => {
            let [american, french] = [build_date(year, first, second), build_date(year, second, first)];
            // A month's name says nothing about the order used in numeric dates.
            if is_numeric(first) && is_numeric(second) { [american, french] } else { [american.or(french); 2] }
        }
        _ => return Cell::Invalid,
    };
    let add_time = |date: Option<NaiveDate>| Some(to_seconds(date?.into()) + seconds);
    Cell::from_readings(add_time(american), add_time(french))
}

/// [`TIME_ONLY`], [`ZONED`], [`UTC`], or `None` for a local date. Dates of different units cannot be subtracted.
pub(super) fn find_unit(text: &str) -> Option<char> {
    let (date, _, zone) = split_timestamp(text);
    match zone {
        _ if date.is_empty() => Some(TIME_ONLY),
        "" => None,
        _ if zone.contains(|character| matches!(character, '1'..='9')) => Some(ZONED),
        _ => Some(UTC),
    }
}

/// Splits `text` into its date, its time and its zone, any of which may be empty.
fn split_timestamp(text: &str) -> (&str, &str, &str) {
    let Some(colon_index) = text.find(':') else { return (text, "", "") };
    let (date, rest) = text[..colon_index].rfind([' ', 'T']).map_or(("", text), |end| (&text[..end], &text[end + 1..]));
    let (time, zone) = rest.split_at(rest.find(['Z', 'U', 'G', '+', '-']).unwrap_or(rest.len()));
    (date, time.trim_end(), zone)
}

/// Seconds from midnight, less the UTC offset in `zone`.
fn parse_time(time: &str, zone: &str) -> Option<f64> {
    if time.is_empty() {
        return zone.is_empty().then_some(0.0);
    }
    let formats = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S%.f %p", "%I:%M %p"];
    let time = formats.into_iter().find_map(|format| NaiveTime::parse_from_str(time, format).ok())?;
    let (offset, mut parsed) = (zone.trim_start_matches("UTC").trim_start_matches("GMT"), Parsed::new());
    if !offset.is_empty() {
        chrono::format::parse(&mut parsed, offset, StrftimeItems::new("%#z")).ok()?;
    }
    Some((time - NaiveTime::MIN).as_seconds_f64() - f64::from(parsed.offset().unwrap_or(0)))
}

fn parse_month(text: &str) -> Option<u32> {
    text.parse().ok().or_else(|| Some(text.parse::<Month>().ok()?.number_from_month()))
}

/// The first day of a month (`03`, `Mar`, `M03`) or of a quarter (`Q1`, `T1`).
fn parse_period(year: &str, period: &str) -> Option<NaiveDate> {
    let month = match period.strip_prefix(['Q', 'T', 'q', 't']) {
        Some(quarter) => (3 * u32::from(quarter.parse::<u8>().ok()?)).checked_sub(2)?,
        None => parse_month(period).or_else(|| period.strip_prefix('M')?.parse().ok())?,
    };
    NaiveDate::from_ymd_opt(year.parse().ok().filter(|year| (1500..2500).contains(year))?, month, 1)
}

fn to_seconds(time: NaiveDateTime) -> f64 {
    time.and_utc().timestamp() as f64
}

fn to_date(seconds: f64) -> NaiveDate {
    DateTime::from_timestamp(seconds.floor() as i64, 0).unwrap_or_default().date_naive()
}

/// `2020-03-01`.
pub(super) fn format_date(seconds: f64) -> String {
    to_date(seconds).to_string()
}

/// A date format whose cells are also valid numbers, with one letter per digit.
#[derive(Clone, Copy)]
pub(super) struct NumericFormat(&'static str);

impl NumericFormat {
    const ALL: [&str; 10] = [
        "YYYYMMDD",
        "YYYYMMDDhh",
        "YYYYMMDDhhmm",
        "YYYYMMDDhhmmss",
        "YYYYMM",
        "YYYY.MM",
        "MM.YYYY",
        "DDMMYYYY",
        "YYMMDD",
        "DDMMYY",
    ];

    /// The format that more than three quarters of the cells `numbers` have, and whether they can only be dates.
    pub fn detect(numbers: &[&str]) -> Option<(Self, bool)> {
        Self::ALL.map(Self).into_iter().find_map(|format| {
            let parse = |text| Some((text, to_date(format.parse(text).value()?)));
            let dates: Vec<(&str, NaiveDate)> = numbers.iter().copied().filter_map(parse).collect();
            if format.0 == "YYMMDD"
                && is_shorter_when_swapped(
                    &dates.iter().map(|(_, date)| to_seconds((*date).into())).collect::<Vec<_>>(),
                )
            {
                return None;
            }
            let has_leading_zero = dates.iter().any(|(text, _)| text.starts_with('0'));
            let is_certain = format.0.starts_with("YYYYMMDD") || (format.0.contains("YYYY") && has_leading_zero);
            // Exchange rates such as 1.2013 all have the same "month", and round numbers all end in 00.
            let is_plausible = dates.len() > 2
                && dates.iter().any(|(_, date)| date.month() != dates[0].1.month())
                && dates.iter().any(|(text, _)| text.len() > 5 && !text.ends_with("00"));
            (4 * dates.len() > 3 * numbers.len() && (is_certain || is_plausible)).then_some((format, is_certain))
        })
    }

    pub fn parse(self, text: &str) -> Cell {
        // A program that took the date for a number has dropped its leading zero, or appended `.0`.

        let text = text.strip_suffix(".0").unwrap_or(text);
        let text = if text.len() + 1 == self.0.len() { &format!("0{text}") } else { text };
        let has_shape = text.len() == self.0.len()
            && text
                .bytes()
                .zip(self.0.bytes())
                .all(|(byte, letter)| if letter == b'.' { byte == b'.' } else { byte.is_ascii_digit() });
        if !has_shape {
            return Cell::Invalid;
        }
        let get_field = |letter: char| text[self.0.find(letter)?..=self.0.rfind(letter)?].parse::<u32>().ok();
        let build_date = |month: Option<u32>, day: Option<u32>| {
            let year = get_field('Y').filter(|year| (1800..=2100).contains(year) || !self.0.contains("YYYY"))?;
            let [hour, minute, second] = ['h', 'm', 's'].map(|letter| get_field(letter).unwrap_or(0));
            Some(to_seconds(
                NaiveDate::from_ymd_opt(year as i32, month?, day.unwrap_or(1))?.and_hms_opt(hour, minute, second)?,
            ))
        };
        let (month, day) = (get_field('M'), get_field('D'));
        let date = build_date(month, day);
        Cell::from_readings(if self.0.starts_with('D') { build_date(day, month) } else { date }, date)
    }
}

/// Whether a parsed date had a two-digit year.
pub(super) fn lacks_century(seconds: f64) -> bool {
    // The start of the year 102, which leaves room for a UTC offset.
    seconds < -58.948e9
}

/// Whether `dates` would span a shorter time with their days and their two-digit years swapped: `20-03-13` may be either.
pub(super) fn is_shorter_when_swapped(dates: &[f64]) -> bool {
    let get_span = |swaps: bool| {
        let convert = |&seconds: &f64| {
            let date = to_date(seconds);
            if swaps {
                NaiveDate::from_ymd_opt(date.day() as i32, date.month(), date.year() as u32)
            } else {
                Some(date)
            }
        };
        let dates = dates.iter().map(convert).collect::<Option<Vec<_>>>()?;
        Some(*dates.iter().max()? - *dates.iter().min()?)
    };
    get_span(true).is_some_and(|swapped| Some(swapped) < get_span(false))
}

/// Completes two-digit years so that `dates` span the shortest time, starting from 1930 to 2029 unless another date has
/// its century. Returns `false` if no span is clearly the shortest.
pub(super) fn assign_centuries(dates: &mut [f64]) -> bool {
    let mut is_used = [false; 100];
    dates.iter().for_each(|&seconds| is_used[to_date(seconds).year().rem_euclid(100) as usize] = true);
    let years: Vec<i32> = (0..100).filter(|&year| is_used[year as usize]).collect();
    let previous_years = years.iter().cycle().skip(years.len() - 1);
    let mut gaps: Vec<(i32, i32)> = years
        .iter()
        .zip(previous_years)
        .map(|(&year, previous)| ((year - previous - 1).rem_euclid(100), year))
        .collect();
    gaps.sort_by(|left, right| right.cmp(left));
    let (largest_gap, first_year) = gaps[0];
    if largest_gap < 50 && largest_gap <= 2 * gaps[1].0 {
        return false;
    }
    let latest_start =
        dates.iter().find(|&&seconds| !lacks_century(seconds)).map_or(2029, |&seconds| to_date(seconds).year());
    let start = latest_start - (latest_start - first_year).rem_euclid(100);
    for seconds in dates.iter_mut().filter(|seconds| lacks_century(**seconds)) {
        let date = to_date(*seconds);
        let shift = start + (date.year() - start).rem_euclid(100) - date.year();
        let shifted = date.checked_add_months(Months::new(12 * shift.max(0) as u32)).unwrap_or(date);
        *seconds += (shifted - date).as_seconds_f64();
    }
    true
}
