//! A message names the offending cell, and following its advice gives the right values.

mod common;
mod table_support;

use common::*;
use descente::prelude::*;
use table_support::*;

/// Applies the calls that `message` proposes. Of two alternatives, it applies the one that is in `answers`.
fn apply_options(mut csv: Csv, message: &str, answers: &[&str]) -> Option<Csv> {
    let mut has_applied = false;
    if let Some((_, rest)) = message.split_once(".missing_values(") {
        let codes: Vec<String> = serde_json::from_str(&rest[..=rest.find("])").unwrap()]).unwrap();
        csv = csv.missing_values(codes);
    }
    for call in [".skip_incomplete()"].iter().chain(answers).filter(|call| message.contains(**call)) {
        let (method, argument) = call.trim_end_matches(')').split_once('(').unwrap();
        csv = match method {
            ".skip_incomplete" => csv.skip_incomplete(),
            ".decimal" => csv.decimal(argument.chars().nth(1).unwrap()),
            ".day_first" => csv.day_first(argument == "true"),
            ".numeric_dates" => csv.numeric_dates(argument == "true"),
            ".header" => csv.header(argument == "true"),
            _ => panic!("{call} is not an option"),
        };
        has_applied = true;
    }
    has_applied.then_some(csv)
}

/// Reads `content`, whose last two columns are x and y. Returns the first message, which must name `line`.
#[track_caller]
fn get_message(csv: &Csv, x_number: i32, line: usize) -> String {
    let message = read_points(csv, x_number, x_number + 1).map_or_else(|error| error.to_string(), |(_, notice)| notice);
    assert_eq!(list_named_lines(&message).first(), Some(&line), "{message}");
    message
}

/// The file's content, the number of its column x, the line and the text that the message names, the answer to its
/// question if it asks one, and the expected x and y.
type OptionCase = (&'static str, i32, usize, &'static str, &'static str, &'static [f64], &'static [f64]);

#[rustfmt::skip]
const OPTION_CASES: &[OptionCase] = &[
    ("name,x,y\nA,12 km,3 kg\nB,2,20\nC,3,35\n", 2, 2, "\"12 km\"", "", &[2.0, 3.0], &[20.0, 35.0]),
    ("name,x,y\nA,abs,abs\nB,2,20\nC,3,35\n", 2, 2, "\"abs\"", "", &[2.0, 3.0], &[20.0, 35.0]),
    ("x,y\n<1,<5\n2,20\n3,35\n", 1, 2, "\"<1\"", "", &[2.0, 3.0], &[20.0, 35.0]),
    ("x,y\n2,20\n3,35\n>100,>500\n", 1, 4, "\">100\"", "", &[2.0, 3.0], &[20.0, 35.0]),
    ("x,y\n2,20\n3,35\nabc,def\n", 1, 4, "\"abc\"", "", &[2.0, 3.0], &[20.0, 35.0]),
    ("name,x,y\nB,2,20\nC,3,35\nD,,\n", 2, 4, "la valeur manque", "", &[2.0, 3.0], &[20.0, 35.0]),
    ("name,x,y\nB,2,20\nC,3,35\nAlien: Covenant,4,>9\n", 2, 4, "\">9\"", "", &[2.0, 3.0], &[20.0, 35.0]),
    ("x,y\n2,20\n\u{feff}x,y\n3,35\n", 1, 3, "\"x\"", "", &[2.0, 3.0], &[20.0, 35.0]),
    ("x;y\n2;20\n1;n'a pas répondu ?\n3;35\n", 1, 3, "pas répondu", "", &[2.0, 3.0], &[20.0, 35.0]),
    ("x,y\n0,mq\n1,mq\n2,20\n3,35\n4,mq\n5,mq\n", 1, 2, "\"mq\"", "", &[2.0, 3.0], &[20.0, 35.0]),
    ("name,x,y\nA,1,abs\nB,2,20\nC,3,35\nTotal,6,62\n", 2, 2, "\"abs\"", "", &[2.0, 3.0], &[20.0, 35.0]),
    ("year sun\n1950 ---\n1951 102\n1952 104\n", 1, 2, "la valeur manque", "", &[1951.0, 1952.0], &[102.0, 104.0]),
    ("geo\t2018 \t2019 \nAA\t70.0 \t71.0 \nBB\t72.0 b\t73.0 \nCC\t74.0 \t75.0 ep\nDD\t: \t77.0 \nEE\t78.0 \t79.0 \n", 2, 3, "\"72.0 b\"", "", &[70.0, 78.0], &[71.0, 79.0]),
    ("t,co\n0,2.0\n1,2.5\n3,-200\n4,4.0\n7,-200.0\n9,6.5\n", 1, 4, "-200", "", &[0.0, 1.0, 4.0, 9.0], &[2.0, 2.5, 4.0, 6.5]),
    ("t;co2\n1;315,7\n2;-99,99\n3;420,1\n", 1, 3, "-99.99", "", &[1.0, 3.0], &[315.7, 420.1]),
    ("age,y\n31,1\n999,2\n58,3\n", 1, 3, "999", "", &[31.0, 58.0], &[1.0, 3.0]),
    ("d,y\n2020-01-01,1\nunknown,2\n2020-01-03,3\n", 1, 3, "\"unknown\"", "", &[0.0, 2.0], &[1.0, 3.0]),
    ("x,y\n1,yse\n2,yes\n3,no\n4,yes\n5,no\n", 1, 2, "\"yse\"", "", &[2.0, 3.0, 4.0, 5.0], &[1.0, 0.0, 1.0, 0.0]),
    ("x;y\n1;1,234\n2;5\n", 1, 2, "\"1,234\"", ".decimal(',')", &[1.0, 2.0], &[1.234, 5.0]),
    ("x;y\n1;1,234\n2;5\n", 1, 2, "\"1,234\"", ".decimal('.')", &[1.0, 2.0], &[1234.0, 5.0]),
    ("x,y,z\n1,24.000,\"0,5\"\n2,5,1\n", 1, 2, "\"24.000\"", ".decimal(',')", &[1.0, 2.0], &[24_000.0, 5.0]),
    ("d,y\n03/04/2020,1\n05/04/2020,2\n", 1, 2, "\"03/04/2020\"", ".day_first(true)", &[0.0, 2.0], &[1.0, 2.0]),
    ("d,y\n03/04/2020,1\n05/04/2020,2\n", 1, 2, "\"03/04/2020\"", ".day_first(false)", &[0.0, 61.0], &[1.0, 2.0]),
    ("d,y\n202011,1\n202012,2\n202101,3\n", 1, 2, "\"202011\"", ".numeric_dates(true)", &[0.0, 30.0, 61.0], &[1.0, 2.0, 3.0]),
    ("d,y\n202011,1\n202012,2\n202101,3\n", 1, 2, "\"202011\"", ".numeric_dates(false)", &[202_011.0, 202_012.0, 202_101.0], &[1.0, 2.0, 3.0]),
    ("d;y\n11.2020;1\n12.2020;2\n1.2021;3\n", 1, 2, "\"11.2020\"", ".numeric_dates(true)", &[0.0, 30.0, 61.0], &[1.0, 2.0, 3.0]),
    ("d,y\n221227,1\n221228,2\n230101,3\n", 1, 2, "\"221227\"", ".numeric_dates(true)", &[0.0, 1.0, 5.0], &[1.0, 2.0, 3.0]),
    ("d,y\n271222,1\n281222,2\n010123,3\n", 1, 2, "\"271222\"", ".numeric_dates(true)", &[0.0, 1.0, 5.0], &[1.0, 2.0, 3.0]),
    ("x,y\nabout 1,about 5\n2,20\n3,35\n", 1, 2, "\"about 1\"", "", &[2.0, 3.0], &[20.0, 35.0]),
    ("x,y\n1,1e20\n2,20\n3,35\n", 1, 2, "code de valeur manquante", "", &[2.0, 3.0], &[20.0, 35.0]),
    ("100m,400m\n11.2,49\n10.9,48\n", 1, 1, "100m", ".header(true)", &[11.2, 10.9], &[49.0, 48.0]),
    ("Dose,5,10\nA,1,2\nB,3,7\n", 2, 1, "en-tête", ".header(true)", &[1.0, 3.0], &[2.0, 7.0]),
    ("0,1,2\n5,1.5,2\n6,3,7\n", 2, 1, "en-tête", ".header(true)", &[1.5, 3.0], &[2.0, 7.0]),
    ("x,5\n1,2\n3,7\n", 1, 1, "\"x\"", ".header(true)", &[1.0, 3.0], &[2.0, 7.0]),
    ("no,yes\nyes,no\nno,no\n", 1, 1, "no yes", ".header(false)", &[0.0, 1.0, 0.0], &[1.0, 0.0, 0.0]),
];

#[test]
fn the_options_that_a_message_proposes_give_the_right_values() {
    for &(content, x_number, line, text, answer, x, y) in OPTION_CASES {
        with_file(content, |csv| {
            let message = get_message(&csv, x_number, line);
            assert_says(&message, text);
            let answers: Vec<&str> = Some(answer).filter(|answer| !answer.is_empty()).into_iter().collect();
            let csv = apply_options(csv, &message, &answers).unwrap_or_else(|| panic!("no advice in {message}"));
            let points = read_points(&csv, x_number, x_number + 1).map(|(points, _)| points);
            assert_eq!(points, Ok(create_points(x, y)), "{content}\n{message}");
        });
    }
}

/// The file's content, the number of its column x, the line that the error names, its advice, the replacements that
/// follow this advice, and the expected x.
type EditCase = (&'static str, i32, usize, &'static str, &'static [(&'static str, &'static str)], &'static [f64]);

#[rustfmt::skip]
const EDIT_CASES: &[EditCase] = &[
    ("x,y\n12 km,3\n2,20\n3,35\n", 1, 2, "\"12 km\" n'est pas un nombre. Dans le fichier, écrivez le nombre seul", &[(" km", "")], &[12.0, 2.0, 3.0]),
    ("app,x,y\np,12M,1\nq,15M,5\nr,7.5M,3\n", 2, 2, "\"12M\" n'est ni un nombre ni une date", &[("M", "")], &[12.0, 15.0, 7.5]),
    ("x,y\n1 mars 2020,1\n2 mars 2020,5\n4 mars 2020,3\n", 1, 2, "comme 2020-03-01", &[("1 mars 2020", "2020-03-01"), ("2 mars 2020", "2020-03-02"), ("4 mars 2020", "2020-03-04")], &[0.0, 1.0, 3.0]),
    ("x,y\n20200227,1\n20200228,2\n20200230,3\n20200301,4\n20200302,6\n", 1, 4, "écrivez-la comme \"20200227\"", &[("0230", "0229")], &[0.0, 1.0, 2.0, 3.0, 4.0]),
    ("x,y\n10 €,1\n$20,2\n£35,3\n", 1, 3, "\"$20\" diffère de \"10 €\" (ligne 2) : cette colonne mêle des monnaies", &[("$20", "18 €"), ("£35", "41 €")], &[10.0, 18.0, 41.0]),
    ("x,y\n0.1,1\n20%,2\n30%,3\n0,4\n", 1, 2, "\"0.1\" diffère de \"20%\"", &[("0.1", "10%")], &[0.1, 0.2, 0.3, 0.0]),
    ("x,y\n2020-01-01 06:00,1\n2020-01-02 07:00+01,2\n2020-01-03 07:00+01,3\n", 1, 2, "formes différentes", &[("06:00", "07:00+01")], &[0.25, 1.25, 2.25]),
    ("x,y\n13/01/30,1\n13/01/65,2\n13/01/99,3\n", 1, 2, "années avec quatre chiffres", &[("/30", "/1930"), ("/65", "/1965"), ("/99", "/1999")], &[0.0, 12_784.0, 25_202.0]),
    ("x,y\n20-03-13,1\n20-03-14,2\n20-03-15,3\n", 1, 2, "années avec quatre chiffres", &[("20-", "2020-")], &[0.0, 1.0, 2.0]),
    ("name,x,y\nA,1,2\n#B,2,9\nC,3,5\n", 2, 3, "mettez un espace après le #", &[("#", "# ")], &[1.0, 3.0]),
    ("name,x,y\nA,1,2\n#B,2,9\nC,3,5\n", 2, 3, "retirez le #", &[("#", "")], &[1.0, 2.0, 3.0]),
    ("code,name,x,y\nF,France,68,30\nW,World,8000,1050\nI,Italy,59,22\n", 3, 3, "(\"World\") semble résumer d'autres lignes : retirez-la", &[("W,World,8000,1050\n", "")], &[68.0, 59.0]),
    ("name,x,y\nA,1,2\nB,3,5\nTotal,4,9\n", 2, 4, "renommez-la", &[("Total", "T")], &[1.0, 3.0, 4.0]),
    ("name,x,y\nA,1,2\nB,5,6\nMean,3,4\nKurtosis,-2,-2\n", 2, 5, "Retirez ces lignes", &[("Kurtosis,-2,-2\n", "")], &[1.0, 5.0]),
    ("name,x,y\nA,1,2\nB,5,6\nTotal,6,8\nC,2,9\n", 2, 5, "retirez le résumé", &[("Total,6,8\n", "")], &[1.0, 5.0, 2.0]),
    ("name,x,y\nA,1,2\nB,5,6\ncount,2,2\nmean,3,4\nstd,2.8,2.8\n50%,3,4\nmax,5,6\n", 2, 7, "Retirez ces lignes", &[("50%,3,4\n", "")], &[1.0, 5.0]),
    ("name,x,y\nA,1,2\nB,5,6\nQ1,2,3\nMedian,3,4\nQ3,4,5\n", 2, 5, "avec toute autre ligne d'agrégats", &[("Q1,2,3\nMedian,3,4\nQ3,4,5\n", "")], &[1.0, 5.0]),
    ("x y\n1 10 21\n2 20 41\n", 1, 2, "l'en-tête doit avoir un nom par case", &[("x y", "x y z")], &[1.0, 2.0]),
];

#[test]
fn the_edit_that_an_error_proposes_gives_the_right_values() {
    for &(content, x_number, line, advice, replacements, expected) in EDIT_CASES {
        with_file(content, |csv| {
            assert!(csv.columns(x_number, x_number + 1).is_err(), "{content}");
            assert_says(get_message(&csv, x_number, line), advice);
        });
        let edited = replacements.iter().fold(content.to_owned(), |text, (old, new)| text.replace(old, new));
        let points = with_file(&edited, |csv| csv.columns(x_number, x_number + 1)).unwrap().points();
        assert_eq!(points.iter().map(|(x, _)| *x).collect::<Vec<_>>(), expected, "{edited}");
    }
}

#[test]
fn the_column_that_an_error_proposes_can_be_read() {
    let rows = "1;l'été\n2;l'hiver\n3;l'été\n4;l'automne\n";
    for header in ["x;saison\n", "x;a = b\n", "x;x\n", ";\n", "x;qu'est-ce ?\n"] {
        with_file(format!("{header}{rows}"), |csv| {
            let message = csv.columns(1, 2).unwrap_err().to_string();
            let name = message.split_once("demandez la colonne ").unwrap().1.trim_end_matches('.');
            let points = csv.columns(1, serde_json::from_str::<String>(name).unwrap()).map(|data| data.points());
            assert_eq!(points, Ok(vec![(1.0, 1.0), (2.0, 0.0), (3.0, 1.0), (4.0, 0.0)]), "{message}");
        });
    }
}

#[test]
fn a_stated_convention_that_a_cell_contradicts_is_an_error() {
    with_file("x;y\n1;1.234\n2;2.5\n", |csv| {
        assert_says(
            csv.decimal(',').columns(1, 2).unwrap_err(),
            "Ligne 3, colonne 2 (\"y\") : \"2.5\" contredit .decimal",
        );
        assert_eq!(csv.columns(1, 2).unwrap().points(), [(1.0, 1.234), (2.0, 2.5)]);
    });
}

#[test]
fn codes_that_fill_the_first_rows_are_blamed_and_not_the_numbers() {
    let content = format!("x,y\n{}1,5\n2,7\n3,8\n", "0,mq\n".repeat(300));
    with_file(content, |csv| {
        let csv = apply_options(csv.clone(), &get_message(&csv, 1, 2), &[]).unwrap();
        assert_eq!(csv.columns(1, 2).unwrap().points(), [(1.0, 5.0), (2.0, 7.0), (3.0, 8.0)]);
    });
}
