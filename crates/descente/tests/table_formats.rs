//! Property: a generated table gives the same numbers however it is saved, or an error that asks for an option.

mod common;
mod table_support;

use common::*;
use descente::prelude::*;
use fastrand::Rng;
use table_support::*;

#[derive(Clone, Debug)]
enum Value {
    /// `digits` × 10^−`decimal_count`, followed by `unit`.
    Decimal {
        digits: i64,
        decimal_count: u32,
        unit: &'static str,
    },
    /// A day of January 2020.
    Day(i64),
    Text(String),
}

/// How a program writes values as text.
#[derive(Clone, Copy, Debug)]
struct Notation {
    decimal_mark: char,
    group_separator: &'static str,
    date_format: &'static str,
}

impl Value {
    fn to_number(&self) -> f64 {
        match self {
            Self::Decimal { digits, decimal_count, unit } => {
                format!("{digits}e-{}", decimal_count + if *unit == "%" { 2 } else { 0 }).parse().unwrap()
            }
            Self::Day(day) => *day as f64,
            Self::Text(_) => f64::NAN,
        }
    }

    fn format(&self, notation: Notation) -> String {
        match self {
            Self::Decimal { digits, decimal_count, unit } => {
                let padded = format!("{:0width$}", digits.abs(), width = *decimal_count as usize + 1);
                let (integer_part, fraction) = padded.split_at(padded.len() - *decimal_count as usize);
                let groups: Vec<&str> =
                    integer_part.as_bytes().rchunks(3).rev().map(|group| str::from_utf8(group).unwrap()).collect();
                let fraction =
                    if fraction.is_empty() { String::new() } else { format!("{}{fraction}", notation.decimal_mark) };
                format!(
                    "{}{}{fraction}{unit}",
                    if *digits < 0 { "-" } else { "" },
                    groups.join(notation.group_separator)
                )
            }
            Self::Day(day) => notation.date_format.replace("DD", &format!("{day:02}")),
            Self::Text(text) => text.clone(),
        }
    }

    fn to_stored_cell(&self) -> SheetCell {
        match self {
            Self::Decimal { .. } => SheetCell::Number(self.to_number()),
            Self::Day(day) => SheetCell::Date((43_830 + day) as f64),
            Self::Text(text) => SheetCell::Text(text.clone()),
        }
    }
}

fn choose<T: Copy>(random: &mut Rng, items: &[T]) -> T {
    items[random.usize(..items.len())]
}

/// A column of distinct values.
fn generate_column(random: &mut Rng, row_count: usize, may_be_dates: bool) -> Vec<Value> {
    let is_dates = may_be_dates && random.u8(..4) == 0;
    let (decimal_count, unit) = (random.u32(..5), choose(random, &["", "", "", "%", "€"]));
    let maximum = if is_dates { 31 } else { choose(random, &[12, 100, 5_000, 900_000, 50_000_000]) };
    let minimum = if is_dates || random.bool() { 1 } else { -maximum };
    let mut integers = Vec::new();
    while integers.len() < row_count {
        let integer = random.i64(minimum..=maximum);
        integers.extend((!integers.contains(&integer)).then_some(integer));
    }
    integers
        .into_iter()
        .map(|digits| if is_dates { Value::Day(digits) } else { Value::Decimal { digits, decimal_count, unit } })
        .collect()
}

fn create_text_row(cells: &[&str]) -> Vec<Value> {
    cells.iter().map(|cell| Value::Text((*cell).to_owned())).collect()
}

fn add_values(column: &[Value]) -> Value {
    let add = |total: Value, value: &Value| match (total, value) {
        (Value::Decimal { digits: sum, decimal_count, unit }, Value::Decimal { digits, .. }) => {
            Value::Decimal { digits: sum + digits, decimal_count, unit }
        }
        _ => Value::Text(String::new()),
    };
    column[1..].iter().fold(column[0].clone(), add)
}

/// The rows of a file, the expected points, and the lines of the other rows, which the notice must name.
fn generate_table(random: &mut Rng) -> (Vec<Vec<Value>>, Points, Vec<usize>) {
    let row_count = random.usize(3..=10);
    let (x, y) = (generate_column(random, row_count, true), generate_column(random, row_count, false));
    let (mut rows, mut ignored_lines) = (Vec::new(), Vec::new());
    let mut maybe_add = |rows: &mut Vec<Vec<Value>>, row: Vec<Value>, one_in: u8| {
        if random.u8(..one_in) == 0 {
            rows.push(row);
            ignored_lines.push(rows.len());
        }
    };
    maybe_add(&mut rows, create_text_row(&["Survey of 2024", "", ""]), 3);
    rows.push(create_text_row(&["name", "x", "y"]));
    maybe_add(&mut rows, create_text_row(&["", "m/s", "kg"]), 4);
    for (index, (x, y)) in x.iter().zip(&y).enumerate() {
        maybe_add(&mut rows, vec![Value::Text("# old".to_owned()), x.clone(), y.clone()], 12);
        maybe_add(&mut rows, create_text_row(&["absent", "NA", "-77"]), 12);
        rows.push(vec![Value::Text(format!("item{index}")), x.clone(), y.clone()]);
    }
    maybe_add(&mut rows, vec![Value::Text("Total".to_owned()), add_values(&x), add_values(&y)], 3);
    maybe_add(&mut rows, create_text_row(&["Source: the town hall", "", ""]), 3);

    let origin = if let Value::Day(_) = x[0] { x.iter().map(Value::to_number).fold(f64::MAX, f64::min) } else { 0.0 };
    (rows, x.iter().zip(&y).map(|(x, y)| (x.to_number() - origin, y.to_number())).collect(), ignored_lines)
}

fn format_csv(rows: &[Vec<Value>], notation: Notation, separator: u8, random: &mut Rng) -> Vec<u8> {
    let terminator = choose(random, &[csv::Terminator::CRLF, csv::Terminator::Any(b'\n'), csv::Terminator::Any(b'\r')]);
    let quoting = choose(random, &[csv::QuoteStyle::Necessary, csv::QuoteStyle::Always]);
    let mut writer = csv::WriterBuilder::new()
        .delimiter(separator)
        .terminator(terminator)
        .quote_style(quoting)
        .from_writer(Vec::new());
    rows.iter().for_each(|row| writer.write_record(row.iter().map(|value| value.format(notation))).unwrap());
    writer.into_inner().unwrap()
}

#[test]
fn a_table_gives_the_same_numbers_however_it_is_saved() {
    let case_count = std::env::var("DESCENTE_CASES").map_or(300, |text| text.parse::<u64>().unwrap() / 10);
    let mut question_count = 0;
    for seed in 0..case_count {
        let random = &mut Rng::with_seed(seed);
        let (rows, expected, ignored_lines) = generate_table(random);
        let (decimal_mark, group_separator) =
            choose(random, &[('.', ""), ('.', ","), (',', ""), (',', "."), (',', "\u{202f}")]);
        let date_format = choose(random, &["2020-01-DD", "DD/01/2020", "DD.01.20", "DD Jan 2020", "202001DD"]);
        let notation = Notation { decimal_mark, group_separator, date_format };
        let is_by_name = random.bool();
        let mut check = |csv: Csv| {
            let csv = csv.missing_values(["-77"]).skip_incomplete();
            let read = |csv: &Csv| if is_by_name { read_points(csv, "x", "y") } else { read_points(csv, 2, 3) };
            let result = read(&csv).or_else(|error| {
                assert_says(error, "est ambigu");
                question_count += 1;
                read(&csv.decimal(decimal_mark).day_first(true))
            });
            let context = format!("seed {seed}, {notation:?}, {rows:?}");
            let (points, notice) = result.unwrap_or_else(|error| panic!("{error}\n{context}"));
            assert_eq!(points, expected, "{notice}\n{context}");
            assert!(ignored_lines.iter().all(|line| list_named_lines(&notice).contains(line)), "{notice}\n{context}");
        };
        if rows.iter().flatten().any(|value| matches!(value, Value::Decimal { .. }) && value.to_number() == -77.0) {
            continue;
        }

        // Between commas, 1.234 is a decimal number unless a decimal comma appears.
        for &separator in if group_separator == "." { &b";\t|"[..] } else { b",;\t|" } {
            with_file(format_csv(&rows, notation, separator, random), &mut check);
        }
        let convert = |to_cell: &dyn Fn(&Value) -> SheetCell| -> Vec<Vec<SheetCell>> {
            rows.iter().map(|row| row.iter().map(to_cell).collect()).collect()
        };
        with_workbook(&convert(&Value::to_stored_cell), &mut check);
        with_workbook(&convert(&|value| SheetCell::Text(value.format(notation))), &mut check);
    }
    assert!(question_count < case_count * 2, "{question_count} questions in {case_count} tables of six files each");
}

#[test]
fn small_integer_tables_keep_every_row() {
    let random = &mut Rng::with_seed(1);
    for _ in 0..1000 {
        let (slope, noise, step) = (random.i32(1..5), random.i32(0..4), choose(random, &[1, 1, 5, 10]));
        let mut x: Vec<i32> = (1..=12).map(|x| x * step).collect();
        random.shuffle(&mut x);
        x.truncate(random.usize(3..8));
        let expected: Points = x.iter().map(|&x| (x.into(), (slope * x + random.i32(-noise..=noise)).into())).collect();
        let rows: String = expected.iter().enumerate().map(|(index, (x, y))| format!("p{index},{x},{y}\n")).collect();
        if expected.iter().any(|(_, y)| *y != expected[0].1) {
            let points =
                with_file(format!("name,x,y\n{rows}"), |csv| read_points(&csv, 2, 3)).map(|(points, _)| points);
            assert_eq!(points, Ok(expected), "{rows}");
        }
    }
}
