//! Tables as students find them: with titles, units, totals, gaps, dates and words, or in a workbook.

mod common;

use common::*;
use descente::Result;
use descente::prelude::*;

#[track_caller]
fn assert_line(data: Result<Data>, intercept: f64, slope: f64) {
    let line = data.unwrap().least_squares();
    assert_close(line.intercept, intercept, 1e-9);
    assert_close(line.slope, slope, 1e-9);
}

fn points(content: &str, x: i32, y: i32) -> Result<Vec<(f64, f64)>> {
    with_file(content, |csv| Ok(csv.columns(x, y)?.points()))
}

#[test]
fn each_awkward_file_gives_its_right_line() {
    assert_line(test_file("year-header.csv").columns(2, 3), 0.5, 1.18);
    assert_line(test_file("year-header.csv").columns(1990, 2000), 0.5, 1.18);
    assert_line(test_file("dated-title.csv").columns(3, 4), 0.5, 1.18);
    assert_line(test_file("dated-title.csv").columns("1990", "2000"), 0.5, 1.18);
    assert_line(test_file("grand-total.csv").columns("x", "y"), 30.1 / 3.0, 2.0);
    assert_line(test_file("last-row-average.csv").columns("x", "y"), 30.1 / 3.0, 2.0);
    assert_line(test_file("missing.csv").skip_incomplete().columns("x", "y"), 0.13, 1.98);
    assert_line(test_file("spaces.dat").columns(1, 2), 0.13, 1.98);
    assert_line(test_file("spaces.dat").columns("y", "y"), 0.0, 1.0);
    assert_line(test_file("units-row.csv").columns("time", "speed"), 0.13, 1.98);
    assert_says(test_file("units-row.csv").columns(1, 2).plain(), "time | speed");
    assert_line(test_file("dates.csv").columns("date", "price"), 10.0, 0.2);
    assert_line(test_file("percent-and-debt.csv").columns("share", "balance"), -220.5, 1000.0);
}

#[test]
fn missing_values_are_counted_with_a_way_on() {
    let error = test_file("missing.csv").columns("x", "y").unwrap_err();
    assert_says(
        error,
        "Ligne 3, colonne 2 (\"y\") : la valeur manque. Il y a 3 lignes incomplètes sur 7 ; ajoutez .skip_",
    );
    let empty = with_file("x,y\n1,\n2,NA\n", |csv| csv.skip_incomplete().columns("x", "y"));
    assert_says(empty.unwrap_err(), "choisissez d'autres colonnes");
}

#[test]
fn a_total_is_left_out_wherever_it_stands_and_whatever_it_is_called() -> Result<()> {
    let rows = ["a,1,12\n", "b,2,14\n", "c,6,16\n"];
    let summaries = ["Total :,9,42", "Total général,9,42", "TOTAL,,42", "Moyenne,3,14", "Ensemble,9,14", ",Total,42"];
    for (summary, place) in summaries.iter().flat_map(|summary| (0..=3).map(move |place| (summary, place))) {
        let file = format!("nom,x,y\n{}{summary}\n{}", rows[..place].concat(), rows[place..].concat());
        assert_eq!(points(&file, 2, 3)?, [(1.0, 12.0), (2.0, 14.0), (6.0, 16.0)], "{file}");
    }
    let nested =
        "nom,x,y\na,1,2\nb,2,5\nSous-total,3,7\nc,4,1\nd,5,9\nSous-total,9,10\nTotal,12,17\nSource : la mairie\n";
    assert_eq!(points(nested, 2, 3)?.len(), 4);
    assert_eq!(points("firme,x,y\nShell,1,9\nTotal,2,5\nBP,4,7\n", 2, 3)?.len(), 3);
    assert_says(points("nom,x,y\na,1,2\nb,2,5\nTotal,30,70\nc,4,1\n", 2, 3).unwrap_err(), "La ligne 4 (\"Total\")");
    Ok(())
}

#[test]
fn a_header_of_numbers_is_recognised_or_asked_about() -> Result<()> {
    assert_eq!(points("2010,2011,2012\n1500,2500,1\n2400,3100,2\n", 1, 2)?.len(), 2);
    assert_eq!(points("Ada,1915,1952\nBob,1923,1990\nEve,1950,2001\n", 2, 3)?.len(), 3);
    assert_eq!(points("2000,5.1\n2001,5.3\n", 1, 2)?.len(), 2);
    for doubtful in ["Ville,1990,2000\nA,1500,2500\nB,2400,3100\n", "Dose,5,10\nA,1.5,2.5\nB,2.4,3.1\nC,1.1,0.2\n"] {
        assert_says(points(doubtful, 2, 3).unwrap_err(), "ajoutez .header(true) ou .header(false)");
        let rows = |has_one| with_file(doubtful, |csv| csv.header(has_one).columns(2, 3)).unwrap().points().len();
        assert_eq!([rows(true) + 1, rows(false)], [doubtful.lines().count(); 2]);
    }
    Ok(())
}

#[test]
fn the_order_of_day_and_month_comes_from_the_other_rows_or_from_the_student() -> Result<()> {
    let days = |dates: &str| with_file(format!("d;y\n{};1\n", dates.replace('|', ";2\n")), |csv| csv.columns(1, 2));
    for dates in ["03/04/2020|13/04/2020", "04/03/20|04/13/20", "3.4.2020|13.4.2020", "3 Apr 2020|April 13, 2020"] {
        assert_eq!(days(dates)?.points()[1].0, 10.0, "{dates}");
        assert_says(days(dates).plain(), "d, en jours depuis le 2020-04-03");
    }
    assert_eq!(days("2020-02|2020-03")?.points()[1].0, 29.0);
    assert_eq!(days("2020-02-01T06:00:00Z|2020-02-02 18:00")?.points()[1].0, 1.75);
    assert_says(days("03/04/2020|05/04/2020").unwrap_err(), "\"03/04/2020\" est ambigu");
    assert_says(days("30/01/2020|31/01/2020|30/02/2020").unwrap_err(), "\"30/02/2020\" n'est pas une date");
    for (is_so, gap) in [(true, 2.0), (false, 61.0)] {
        let data = with_file("d,y\n03/04/2020,1\n05/04/2020,2\n", |csv| csv.day_first(is_so).columns(1, 2))?;
        assert_eq!(data.points()[1].0, gap);
    }
    Ok(())
}

#[test]
fn the_layouts_of_well_known_files_are_read() -> Result<()> {
    let auto_mpg = "20.0   4   100.0      90.00      2500.      15.0   70  1\t\"blue saloon 2\"\n\
        25.0   4   98.00      ?          2046.      19.0   71  1\t\"red van\"\n\
        30.0   6   120.0      70.00      2000       16.5   72  2\t\"grey coupe (auto)\"\n";
    assert_eq!(with_file(auto_mpg, |csv| csv.skip_incomplete().columns(4, 1))?.points(), [(90.0, 20.0), (70.0, 30.0)]);
    let boston = "3,3,,\n\"CRIM\",\"ZN\",\"RM\",\"MEDV\"\n0.006,18,6.575,24\n0.027,0,6.421,21.6\n";
    assert_eq!(points(boston, 3, 4)?, [(6.575, 24.0), (6.421, 21.6)]);
    assert_eq!(points(" 0.006  18.00   6.575  24.00\n 0.027   0.00   6.421  21.60\n", 3, 4)?, points(boston, 3, 4)?);

    let world_bank = "\u{feff}\"Data Source\",\"World Development Indicators\",\r\n\r\n\"Last Updated Date\",\"2024-06-28\",\r\n\r\n\
        \"Country Name\",\"Country Code\",\"Indicator Name\",\"Indicator Code\",\"1960\",\"1961\",\"1962\",\r\n\
        \"Aland\",\"ALA\",\"Population, total\",\"SP.POP.TOTL\",\"\",\"\",\"\",\r\n\
        \"Bland, The\",\"BLA\",\"Population, total\",\"SP.POP.TOTL\",\"\",\"1990\",\"2100\",\r\n\
        \"Cland\",\"CLA\",\"Population, total\",\"SP.POP.TOTL\",\"70\",\"80\",\"90\",\r\n";
    let data_bank = "Country Name,Code,1961 [YR1961],1962 [YR1962]\nAland,ALA,..,..\nBland,BLA,1990,2100\nCland,CLA,80,90\n\
        ,,,\nData from database: World Development Indicators,,,\nLast Updated: 06/28/2024,,,\n";
    for (file, x) in [(world_bank, 6), (data_bank, 3)] {
        let data = with_file(file, |csv| csv.skip_incomplete().columns(x, x + 1))?;
        assert_eq!(data.points(), [(1990.0, 2100.0), (80.0, 90.0)]);
    }
    Ok(())
}

#[test]
fn two_words_count_as_zero_and_one_and_more_need_a_choice() -> Result<()> {
    let data = with_file("x,reçu\n1,oui\n2,Non\n3,OUI\n", |csv| csv.columns("x", "reçu"))?;
    assert_eq!(data.points(), [(1.0, 1.0), (2.0, 0.0), (3.0, 1.0)]);
    assert_says(data.plain(), "reçu = oui");
    assert_says(penguins().columns("body_mass_g", "species").unwrap_err(), "demandez la colonne \"species = Adelie\"");
    let gentoo = penguins().columns("year", "species = gentoo")?.points();
    assert_eq!(gentoo.iter().map(|(_, y)| y).sum::<f64>(), 124.0);
    assert_says(points("x,y\n1,10%\n2,0.2\n", 1, 2).unwrap_err(), "mêle des pourcentages");
    Ok(())
}

#[test]
fn a_workbook_reads_as_its_csv_would() {
    for book in ["sales.xlsx", "sales.ods"].map(test_file) {
        assert_line(book.columns("km", "prix"), 7.532, 2.0);
        assert_line(book.columns(3, 4), 7.532, 2.0);
        assert_says(
            book.columns("x", "y").unwrap_err(),
            ".sheet(…) choisit une feuille parmi [\"Ventes\", \"Essais\"]",
        );
        assert_says(book.sheet("essais").columns("x", "y").unwrap_err(), "Ligne 3, colonne 2 (\"y\") : \"douze\"");
        assert_says(book.sheet("Achats").columns(1, 2).unwrap_err(), "vide ou introuvable");
        assert_line(book.columns("jour", "prix"), 10.0, 0.2);
    }
}

#[test]
fn damage_to_any_of_these_files_never_panics() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(9));
    let mut read = 0;
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/files")).unwrap().flatten() {
        if entry.path().is_dir() {
            continue;
        }
        let (clean, path) = (std::fs::read(entry.path()).unwrap(), folder.path().join(entry.file_name()));
        for _ in 0..300 {
            let mut damaged = clean.clone();
            for _ in 0..3 {
                damaged[random.usize(..clean.len())] = b",;\"\t \n\r.-#:=/%\xe9x1"[random.usize(..17)];
            }
            std::fs::write(&path, &damaged[..if random.bool() { clean.len() } else { random.usize(..clean.len()) }])
                .unwrap();
            read += usize::from(Csv::new(&path).skip_incomplete().columns(random.i32(1..4), random.i32(1..5)).is_ok());
        }
    }
    assert!(read > 100);
}
