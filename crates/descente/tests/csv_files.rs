//! CSV files as people save them.

mod common;

use common::*;
use descente::prelude::*;

const POINTS: [(f64, f64); 3] = [(240_000.0, 3650.5), (139_800.0, 3800.0), (22_899.0, 7990.25)];

fn read(content: impl AsRef<[u8]>) -> descente::Result<Vec<(f64, f64)>> {
    with_file(content, |csv| csv.columns("km", "prix").map(|data| data.points()))
}

#[test]
fn every_usual_form_gives_the_same_points() {
    let clean = "km,prix\n240000,3650.5\n139800,3800\n22899,7990.25\n";
    let forms = [
        clean.to_owned(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.replace(',', "\t"),
        clean.replace(',', "|"),
        clean.replace(',', " ,  ").replace('\n', " \n "),
        clean.replace('\n', "\n\n,\n"),
        clean.replace('\n', ",\n"),
        clean.replace("km,prix", "KM,Prix"),
        clean.replace("km,prix\n", ""),
        format!("Ventes 2024, région Ouest\n\n{clean}"),
        format!("sep=;\n{}", clean.replace(',', ";")),
        "Ventes;\n240000;3650,5\n139800;3800\n22899;7990,25".to_owned(),
        "km;prix\n240 000;3 650,5\n139\u{202f}800;3\u{a0}800\n22 899;7 990,25 €\n".to_owned(),
        "km;prix\n240.000;3.650,5\n139.800;3.800\n22.899;7.990,25\n".to_owned(),
        "\"km\",\"prix\"\n\"240,000\",\"3,650.5\"\n\"139,800\", \"3800\"\n\"22,899\",\"7,990.25\"\n".to_owned(),
        "km,prix\n2.4e5,3.6505E+03\n1.398E5,3.8e3\n+22899,7990.25\n".to_owned(),
        "id,prix,note,km\n1,3650.5,\"usée, mais\nfiable\",240000\n2,3800,,139800\n3,7990.25,5\" de rayure,22899\n"
            .to_owned(),
    ];
    for form in forms {
        assert_eq!(read(&form), Ok(POINTS.to_vec()), "{form:?}");
    }
    let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(utf16), Ok(POINTS.to_vec()));
}

#[test]
fn french_excel_in_windows_1252_is_read_by_its_accented_names() {
    let excel =
        b"Kilom\xe9trage;Prix (\x80)\r\n240\xa0000;3\xa0650,5\r\n139\xa0800;3\xa0800\r\n22\xa0899;7\xa0990,25\r\n";
    assert_eq!(with_file(excel, |csv| csv.columns("kilométrage", "prix (€)")).unwrap().points(), POINTS);
}

#[test]
fn windows_1252_is_recognised_however_late_its_first_sign_comes() {
    let late = [b"km;prix\n".as_slice(), &b"1;2\n".repeat(50_000), b"240\xa0000;3\xa0650,5\n"].concat();
    assert_eq!(read(late).unwrap().last(), Some(&POINTS[0]));
}

#[test]
fn a_doubtful_cell_is_named_with_its_line_and_column() {
    let cases = [
        ("km,prix\n1,2\n\n3,\n", "Ligne 4, colonne 2 (\"prix\") : la valeur manque"),
        ("km,prix\r\n1,2\r\n3,4\r\nabc,4\r\n", "Ligne 4, colonne 1 (\"km\") : \"abc\" n'est pas un nombre"),
        ("km,prix\n1,2\n3,NaN\n", "Ligne 3, colonne 2"),
        ("km,prix\n1,2\n3\n", "Ligne 3, colonne 2"),
        ("24O000,3650\n1,2\n3,4\n", "Ligne 1, colonne 1"),
        ("km;prix\n1;2\n3;1,234\n", "Ligne 3, colonne 2 (\"prix\") : \"1,234\" est ambigu"),
        ("km,prix\n1,2\n3,4,5\n", "Ligne 3 : il y a 3 cases au lieu de 2"),
        ("km,prix,note\n1,2,\"oups\n3,4,a\n5,6,b\n", "Ligne 2 : un guillemet ouvert"),
        ("nom,km,prix\na,1,2\nb,3,5\nTotal,4,9\n", "La ligne 4 (\"Total\")"),
    ];
    for (content, words) in cases {
        assert_says(read(content).unwrap_err(), words);
    }
}

#[test]
fn a_file_that_cannot_be_fitted_is_named_as_such() {
    let cases = [
        (" \n", "Le fichier est vide"),
        ("km,prix\n", "aucune ligne de données"),
        ("km,prix\n1,2\n", "qu'une ligne de données"),
        ("km,prix\n5,2\n5,3\n", "La colonne \"km\" est constante"),
        ("km\n1\n2\n", "qu'une colonne"),
        ("distance,prix\n1,2\n3,4\n", "pas de colonne \"km\" : choisissez parmi [\"distance\", \"prix\"]"),
        ("km,km,prix\n1,2,3\n", "Plusieurs colonnes"),
        ("1,2,3\n4,5,6\n", "Sans en-tête"),
        ("PK\u{3}\u{4}\0\0", "pas un fichier texte"),
    ];
    for (content, words) in cases {
        assert_says(read(content).unwrap_err(), words);
    }
    assert_says(Csv::new("absent.csv").columns(1, 2).unwrap_err(), "introuvable");
    assert_says(Csv::new(".").columns(1, 2).unwrap_err(), "pas un fichier ordinaire");
}

#[test]
fn a_stated_decimal_mark_or_column_numbers_settle_the_doubt() {
    let points =
        |mark: char| with_file("a;b;c\n9;1;1,234\n9;2;5\n", |csv| csv.decimal(mark).columns(2, 3)).unwrap().points();
    assert_eq!(points(',')[0], (1.0, 1.234));
    assert_eq!(points('.')[0], (1.0, 1234.0));
}

#[test]
fn random_damage_never_panics_nor_drops_a_row_in_silence() {
    let (clean, mut random) = (std::fs::read(data_file("cars.csv")).unwrap(), fastrand::Rng::with_seed(5));
    for _ in 0..1500 {
        let mut damaged = clean.clone();
        damaged.insert(random.usize(..clean.len()), b",;\"\t \n\r.-e\xe9x"[random.usize(..12)]);
        if let Ok(data) = with_file(&damaged, |csv| csv.columns("km", "price")) {
            assert_eq!(data.points().len(), 24, "{}", String::from_utf8_lossy(&damaged));
        }
    }
}

#[test]
fn a_long_file_is_read_as_one_whole() {
    for (header, end) in [("km;prix", "\n"), ("\"km\";\"prix\"", "\r\n"), ("Titre\n\nkm;prix", "\n"), ("", "\r")] {
        let rows: String = (0..40_000).map(|km| format!("{km};1,234{end}")).collect();
        let file = |last: &str| format!("{header}{end}{rows}{last}{end}");
        let expected = (0..40_000).map(|km| (f64::from(km), 1.234)).chain([(-1.0, 0.5)]);
        assert!(read(file("-1;0,5")).unwrap().into_iter().eq(expected), "{header:?}");
        let line = 40_002 + header.matches('\n').count();
        assert_says(read(file("-1;rien")).unwrap_err(), &format!("Ligne {line}, colonne 2"));
        assert_says(read(file("-1;5")).unwrap_err(), &format!("Ligne {}, colonne 2", line - 40_000));
    }
}
