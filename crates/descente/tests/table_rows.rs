//! A row is left out or converted only with a message that names it, and clean data gets no message.

mod common;
mod table_support;

use common::*;
use descente::Result;
use descente::prelude::*;
use table_support::*;

/// Reads the columns `x` and `y`, by name and by number, and checks that both give the same points.
#[track_caller]
fn read_table(content: &str) -> (Points, String) {
    let header = content.lines().find(|line| line.contains("x,y") || line.contains("x;y")).unwrap();
    let x_number = header.split([',', ';']).position(|name| name == "x").unwrap() as i32 + 1;
    let [by_name, by_number] =
        with_file(content, |csv| [read_points(&csv, "x", "y"), read_points(&csv, x_number, x_number + 1)])
            .map(|result| result.unwrap_or_else(|error| panic!("{error}\n{content}")));
    assert_eq!(by_name.0, by_number.0, "{content}");
    by_name
}

const COUNTRIES: &str = "France,68,3000\nItaly,59,2200\nSpain,48,1600\nGermany,84,4400\n";

#[test]
fn every_row_that_is_left_out_is_named() {
    let countries = create_points(&[68.0, 59.0, 48.0, 84.0], &[3000.0, 2200.0, 1600.0, 4400.0]);
    let cases: [(String, &[usize]); 17] = [
        (format!("{COUNTRIES}World,259,11200\n"), &[6]),
        (format!("Monde,259,11200\n{COUNTRIES}"), &[2]),
        (format!("{COUNTRIES}Big four,259,11200\n"), &[6]),
        (format!("Big four,259,11200\n{COUNTRIES}"), &[2]),
        (COUNTRIES.replace("Spain", "Europe,259,11200\nSpain"), &[4]),
        (format!("{COUNTRIES}All,259,11200\n"), &[6]),
        (format!("{COUNTRIES}Σ,259,11200\n"), &[6]),
        (format!("{COUNTRIES}// Greece,10,240\n"), &[6]),
        (format!("{COUNTRIES},259,11200\n"), &[6]),
        (format!("{COUNTRIES},64.75,2800\n"), &[6]),
        (format!("{COUNTRIES}\nMoyenne,64.8,2800\nÉcart-type,15.2,1211\nMédiane,63.5,2600\n"), &[7, 8, 9]),
        (format!("{COUNTRIES}Min,48,1600\nMax,84,4400\nN,4,4\n"), &[6, 7, 8]),
        (COUNTRIES.replace("Spain", "# Greece,10,240\nSpain"), &[4]),
        (format!("# Greece,10,240\n{COUNTRIES}## checked, twice\n"), &[2, 7]),
        (format!(",millions,G$\n{COUNTRIES}"), &[2]),
        (format!("{COUNTRIES}\nProvisional\nSource : Eurostat, 2024\n"), &[7, 8]),
        (format!("{COUNTRIES}Total,259,11200\n1) Figures for 2023\n"), &[7, 6]),
    ];
    for (rows, expected_lines) in cases {
        let (points, notice) = read_table(&format!("name,x,y\n{rows}"));
        assert_eq!((&points, &list_named_lines(&notice)[..]), (&countries, expected_lines), "{rows}\n{notice}");
    }

    let cases: [(&str, &[f64], &[usize]); 9] = [
        ("name,x,y\nA,1,2\n# B,2,2000\nC,3,35\nD,4,41\n", &[2.0, 35.0, 41.0], &[3]),
        ("x,y,note\n1,10,\n2,20,\n3,30,\n2,20,mean\n1,10,Std. deviation\n", &[10.0, 20.0, 30.0], &[5, 6]),
        ("x,y\n1,2\n#2,2000\n3,35\n", &[2.0, 35.0], &[3]),
        ("name,x,y\nA,1,10\nB,2,20\nC,4,31\n\n,7,61\n", &[10.0, 20.0, 31.0], &[6]),
        ("x,y\n1,10\n2,20\n4,31\n\n7,61\n", &[10.0, 20.0, 31.0], &[6]),
        ("x,y\n113,10.5\n257,2.25\n41,31\n411,43.75\n", &[10.5, 2.25, 31.0], &[5]),
        ("name,x,y\nA,1,10\nB,2,20\nC,3,30\nMean,2,20\nStd dev,1,10\n", &[10.0, 20.0, 30.0], &[5, 6]),
        ("Sales\nUpdated,2020-03-01\n\nid,name,x,y\n1,A,1,10\n2,B,2,30\n3,Mean,1.5,20\n", &[10.0, 30.0], &[1, 2, 7]),
        (
            "name,x,y\na,113,71\nb,257,902\nc,41,333\nNorth,411,1306\nd,87,15\ne,12,644\nf,305,128\nSouth,404,787\nCountry,815,2093\n",
            &[71.0, 902.0, 333.0, 15.0, 644.0, 128.0],
            &[5, 9, 10],
        ),
    ];
    for (content, expected_y, expected_lines) in cases {
        let (points, notice) = read_table(content);
        let y: Vec<f64> = points.iter().map(|(_, y)| *y).collect();
        assert_eq!((&y[..], &list_named_lines(&notice)[..]), (expected_y, expected_lines), "{content}\n{notice}");
    }
}

#[test]
fn incomplete_rows_are_listed_by_line() -> Result<()> {
    let content = "x,y\r\n1,2\r\n2,\r\n\r\n3,5\r\nNA,1\r\n5,---\r\n6,#DIV/0!\r\n7,8\r\n";
    let (points, notice) = with_file(content, |csv| read_points(&csv.skip_incomplete(), "x", "y"))?;
    assert_eq!(points, [(1.0, 2.0), (3.0, 5.0), (7.0, 8.0)]);
    assert_says(notice, "On écarte 4 lignes incomplètes sur 7 : lignes 3, 6 à 8.");

    let rows: String = (0..50).map(|x| format!("{x},{x}\n{x},\n")).collect();
    let (_, notice) = with_file(format!("x,y\n{rows}"), |csv| read_points(&csv.skip_incomplete(), "x", "y"))?;
    assert_says(notice, "39, 41, et 30 de plus.");
    Ok(())
}

#[test]
fn a_row_that_only_resembles_a_summary_is_kept_and_named() {
    let cases = [
        ("x,y\n1,2\n2,4\n3,6\n6,12\n", 5),
        ("name,x,y\nAda,12,15\nEve,18,19\nMax,18,19\n", 4),
        ("x,y\n10,2.1\n20,3.9\n30,6.2\n60,12.2\n", 5),
        ("name,x,y\nShell,1,9\nTotal,2,5\nBP,4,7\n", 3),
        ("name,x,y\na,113,7\nb,257,9\nc,41,3\nd,411,6\n", 5),
    ];
    for (content, line) in cases {
        let (points, notice) = read_table(content);
        assert_eq!((points.len(), list_named_lines(&notice)), (content.lines().count() - 1, vec![line]), "{content}");
    }
}

#[test]
fn clean_tables_are_read_whole_with_no_message() -> Result<()> {
    let generate = |x: fn(f64) -> f64, y: fn(f64) -> f64| -> String {
        (0..21).map(f64::from).fold("x,y\n".to_owned(), |text, index| format!("{text}{},{}\n", x(index), y(index)))
    };

    let (exponential, centred) = (generate(|x| x, f64::exp2), generate(|x| x - 10.0, |x| 2.0 * x - 20.0));
    let tables = [
        "x,y\n1,1\n2,2\n3,4\n",
        "x,y\n1,2\n2,4\n3,6\n",
        "x,y\n1,2\n2,4\n\n3,6\n",
        "name,x,y\nA,1,10\nB,2,20\nC,3,30\nD,4,40\n",
        "name,x,y\nA,1,1\nB,2,1\nC,3,2\nD,4,3\nE,5,5\n",
        "name,x,y\nA,0.785,1.571\nB,1.571,3.142\nC,2.356,4.713\n",
        "x,y\n1,2.1\n2,3.9\n3,6.2\n4,250\n5,9.8\n",
        "x,y\n1,3\n2,5\n3,7\n1000,2001\n",
        "x,y\n-1,0\n-1,0\n0,0\n0,52\n1,55\n1,57\n",
        "x,y\n1.2013,1.2000\n1.1987,2.2000\n1.2051,3.2000\n",
        "x,y\n195000,3\n200000,4\n201500,6\n",
        "x,y\n100100,10110\n150200,20215\n200300,30320\n",
        "name,x,y\nAda,12,15\nMax,18,19\nEve,9,11\nMin,14,13\n",
        "grade,x,y\npoor,1,10\naverage,2,20\ngood,3,30\n",
        "grade,x,y\npoor,1,10\ngood,3,30\naverage,2,20\npoor,1,12\naverage,2,25\ngood,4,31\naverage,3,18\n",
        "title,x,y\nAlien,1979,8.5\nMean Girls,2004,7.1\nUp,2009,8.3\n",
        "entity,x,y\nWorld,2000,25\nWorld,2001,26\nWorld,2002,28\n",
        "name,x,y\nA,1,1\n,2,2\nC,3,3\n",
        "rank,x,y\n#1,1,2\n#2,2,5\n#3,3,7\n",
        &exponential,
        &centred,
    ];
    for content in tables {
        let (points, notice) = read_table(content);
        assert_eq!(
            (points.len(), &*notice),
            (content.lines().filter(|line| !line.is_empty()).count() - 1, ""),
            "{content}"
        );
    }

    let longley = (2..=7).map(|x| (test_file("longley.csv"), x, 1, 16));
    let course =
        [("cars.csv", 24), ("norris.csv", 36)].map(|(name, row_count)| (Csv::new(data_file(name)), 1, 2, row_count));
    let wampler = (2..=6).map(|y| (test_file("../nist/wampler.csv"), 1, y, 21));
    let filip = [(test_file("../nist/filip.csv"), 1, 2, 82)];
    for (csv, x, y, row_count) in longley.chain(course).chain(wampler).chain(filip) {
        let (points, notice) = read_points(&csv, x, y)?;
        assert_eq!((points.len(), &*notice), (row_count, ""), "{csv:?}");
    }
    for x in [3, 4, 5, 8] {
        assert_eq!(list_named_lines(&read_points(&penguins(), x, 6)?.1), [5, 273]);
    }
    Ok(())
}

#[test]
fn dates_count_in_days_in_every_notation() {
    let cases: [(&str, &[f64], &str); 15] = [
        ("20221230|20221231|20230101", &[0.0, 1.0, 2.0], "2022-12-30"),
        ("20221230.0|20221231.0|20230101.0", &[0.0, 1.0, 2.0], "2022-12-30"),
        ("2022123112|2023010100|2023010118", &[0.5, 1.0, 1.75], "2022-12-31"),
        ("31122022|01012023|13012023", &[0.0, 1.0, 13.0], "2022-12-31"),
        ("01.2020|02.2020|01.2021", &[0.0, 31.0, 366.0], "2020-01-01"),
        ("12/2019|Jan 2020|2020M02", &[0.0, 31.0, 62.0], "2019-12-01"),
        ("2010-T1|2010Q2|Q1 2011", &[0.0, 90.0, 365.0], "2010-01-01"),
        ("13/01/65|14/02/70|15/03/75", &[0.0, 1858.0, 3713.0], "1965-01-13"),
        ("31/12/99|29/02/00|01/01/01", &[0.0, 60.0, 367.0], "1999-12-31"),
        ("31/12/1919|13/01/20|14/01/20", &[0.0, 13.0, 14.0], "1919-12-31"),
        ("2020-03-13 06:00:00+00:00|2020-03-14 06:00:00+00:00", &[0.25, 1.25], "2020-03-13"),
        (
            "2020-03-28T13:00:00+01:00|2020-03-29T14:00:00+0200|2020-03-30 07:00-05|2020-03-31 12:00 UTC",
            &[0.5, 1.5, 2.5, 3.5],
            "2020-03-28 UTC",
        ),
        ("3/13/2020 6:00 AM|3/13/2020 6:00:00 PM", &[0.25, 0.75], "2020-03-13"),
        ("2020-03-13 00:00:00|2020-03-13 00:00:42.1875", &[0.0, 1.0 / 2048.0], "2020-03-13"),
        ("06:00|12:00:00", &[0.25, 0.5], "minuit"),
    ];
    for (dates, expected, origin) in cases {
        let rows: String = dates.split('|').enumerate().map(|(y, date)| format!("{date};{y}\n")).collect();
        let (points, notice) = read_table(&format!("x;y\n{rows}"));
        assert_eq!(points.iter().map(|(x, _)| *x).collect::<Vec<_>>(), expected, "{dates}");
        assert_says(notice, &format!("{origin}."));
    }
}

#[test]
fn a_numeric_code_matches_every_spelling_of_its_number() -> Result<()> {
    let content =
        "x;y\n1;2,5\n2;-9999\n3;-9999,0\n4;-9999.00\n5;−9 999\n6;-9,999E3\n7;-9.999\n8; MQ \n-9999;1\n9;1,250\n";
    let (points, _) =
        with_file(content, |csv| read_points(&csv.missing_values(["-9999", "mq"]).skip_incomplete(), 1, 2))?;
    assert_eq!(points, [(1.0, 2.5), (9.0, 1.25)]);

    let codes = vec!["999".to_owned()];
    let error = with_file("x,y\n1,10%\n2,999\n3,20%\n", |csv| csv.missing_values(&codes).columns(1, 2)).unwrap_err();
    assert_says(error, "Ligne 3, colonne 2 (\"y\") : la valeur manque");
    Ok(())
}

#[test]
fn row_names_that_the_header_omits_are_not_a_column() -> Result<()> {
    let quoted = "\"dose\" \"yield\"\n\"1\" 10 21\n\"2\" 20 41\n\"3\" 30 61\n";
    for content in [quoted, &quoted.replace(' ', ","), "dose\tyield\na\t10\t21\nb\t20\t41\nc\t30\t61\n"] {
        for (points, notice) in with_file(content, |csv| [read_points(&csv, "dose", "yield"), read_points(&csv, 1, 2)])
            .into_iter()
            .collect::<Result<Vec<_>>>()?
        {
            assert_eq!(points, [(10.0, 21.0), (20.0, 41.0), (30.0, 61.0)], "{content}");
            assert_says(notice, "lue comme son nom");
        }
    }
    let decimal_commas = with_file("x,y\n1,2,5\n2,3,7\n", |csv| csv.columns("x", "y"));
    assert_says(decimal_commas.unwrap_err(), "Ligne 2 : il y a 3 cases au lieu de 2");
    Ok(())
}

#[test]
fn a_workbook_gives_the_numbers_of_its_csv() -> Result<()> {
    let hidden = test_file("workbooks/hidden-sheet.xlsx");
    assert_eq!(hidden.columns("x", "y")?.points(), [(1.0, 1.0), (2.0, 2.0), (3.0, 4.0)]);
    assert_eq!(hidden.sheet("old").columns("x", "y")?.points()[0], (1.0, 100.0));

    let (percentages, notice) = read_table("x,y\n10%,1\n20%,2\n30%,3\n");
    assert_eq!(percentages, [(0.1, 1.0), (0.2, 2.0), (0.3, 3.0)]);
    assert_says(notice, "on lit \"10%\" comme 0,1");
    assert_eq!(test_file("workbooks/percent.xlsx").columns("rate", "y")?.points(), percentages);

    let thousands = test_file("workbooks/text-thousands.xlsx");
    let (points, notice) = read_points(&thousands, "km", "price")?;
    assert_eq!(points[..2], [(24_000.0, 3650.5), (139_800.0, 3800.25)]);
    assert_says(notice, "\"24.000\" (ligne 2) comme 24000");
    assert_eq!(read_table("x,y\n24.000,\"3.650,5\"\n139.800,\"3.800,25\"\n").0, points[..2]);
    assert_says(thousands.columns("date", "km").unwrap_err(), "\"24.000\" est ambigu");

    // A stored number is exact, and says nothing about the notation of text cells.
    let create_row = |x: f64, y: &str| vec![SheetCell::Number(x), SheetCell::Text(y.to_owned())];
    with_workbook(&[create_row(1.234, "24.000"), create_row(2.5, "139.800")], |csv| {
        assert_says(csv.columns(1, 2).unwrap_err(), "\"24.000\" est ambigu");
        assert_eq!(csv.decimal(',').columns(1, 2)?.points(), [(1.234, 24_000.0), (2.5, 139_800.0)]);
        Ok(())
    })
}
