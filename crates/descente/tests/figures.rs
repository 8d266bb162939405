//! Figures: sound whatever they are given, truthful, small, and safe with a user's text.

mod common;

use base64::prelude::*;
use common::*;
use descente::prelude::*;
use serde_json::Value;

/// Well-formed, and with every coordinate a whole number on the page.
#[track_caller]
fn assert_sound(svg: &str) {
    let document = roxmltree::Document::parse(svg).unwrap();
    let page: Vec<i64> =
        document.root_element().attribute("viewBox").unwrap().split(' ').map(|side| side.parse().unwrap()).collect();
    for attribute in document.descendants().flat_map(|node| node.attributes()) {
        if ["points", "x", "y", "cx", "cy"].contains(&attribute.name()) {
            for coordinate in attribute.value().split([' ', ',']).filter(|part| !part.is_empty()) {
                assert!(
                    (-200..=page[2].max(page[3]) + 200).contains(&coordinate.parse::<i64>().unwrap()),
                    "{coordinate} in {svg}"
                );
            }
        }
    }
    assert_no_words_collide(&document);
    assert!(svg.len() < 1_500_000, "{} bytes", svg.len());
}

fn numbers(figure: &impl Plot) -> Value {
    serde_json::from_str(&figure.json().unwrap()).unwrap()
}

fn range(figure: &Figure, axis: &str) -> [f64; 2] {
    serde_json::from_value(numbers(figure)["panels"][0][axis]["range"].clone()).unwrap()
}

fn random_rule<T: Tuning + Clone>(start: &T, random: &mut fastrand::Rng) -> T {
    let number = wild(random);
    match random.u8(..6) {
        0 => start.adam(),
        1 => start.rmsprop(),
        2 => start.nesterov(0.9),
        3 => start.schedule(move |t| number.abs() / t),
        4 => start.rule(Rule::new("<own>", move |θ, g, η, t, [v]| (θ - η * g + v / t, [number * g]))),
        _ => start.clone(),
    }
}

fn random_fit([a, b, c, d]: [f64; 4], η: f64, steps: u32, random: &mut fastrand::Rng) -> descente::Result<Figure> {
    let columns = [[a, b, c, 1.0, 2.0], [d, 2.0, a, 0.5, 0.0], [b, b, 1.0, b, c]];
    let data = Dataset::new(&columns[..random.usize(1..=3)], [0, 1, 1, 0, 1])?;
    let data = if random.bool() { data.standardised() } else { data };
    let data = if random.bool() { data.logistic() } else { data };
    let fit = random_rule(&data.descend().rate(η).batch(random.u32(1..8)), random).steps(steps)?;
    Ok(match random.u8(..6) {
        0 => fit.plot(),
        1 => fit.model().residuals(&data),
        2 => fit.contours(),
        3 => compare([&fit, &data.descend().rate(η).steps(steps)?]),
        4 => data.estimates(2, fit.end()).plot(),
        _ => data.plot(),
    })
}

fn random_figure(random: &mut fastrand::Rng) -> Figure {
    let [a, b, c, d] = [0; 4].map(|_| wild(random));
    let (η, steps) = (wild(random).abs() / 4.0, [0, 1, 7, 100, 3000][random.usize(..5)]);
    let (mut curve, mut surface) = (random_curve(random), Surface::new(random_formula(random, 2)));
    if random.u8(..3) == 0 {
        (curve, surface) = (curve.over(c.min(d), c.max(d)), surface.over((c.min(d), c.max(d)), (-2, wild(random))));
    }
    let data =
        Data::new([a, b, c, 1.0], [d, 2.0, a, 0.5]).map(|data| if random.bool() { data.standardised() } else { data });
    let fit = data.clone().and_then(|data| data.descend().rate(η).steps(steps));
    let figure = match random.u8(..26) {
        0 => curve.plot(),
        1 => curve.tangents([a, b]),
        2 => curve.chord(a, b),
        3 => curve.cost_change(a),
        4 => curve.descend().from(a).rate(η).steps(steps).plot(),
        5 => curve
            .descend()
            .from(a)
            .rates([η, 0.1, 0.5, 1.0, 2.0, 0.0, b.abs()][..random.usize(1..8)].to_vec())
            .steps(steps)
            .plot(),
        6 => curve.ball().from(a).friction(b.abs()).seconds(2).plot(),
        7 => surface.relief(),
        8 => surface.descend().from(a, b).rate(η).momentum(0.5).steps(steps).relief(),
        9 => surface.descend().from(a, b).rate(η).steps(steps).plot(),
        10 => surface.descend().rate(η).basins(7).beside(&curve.descend().rate(η).basins(50)),
        11 => fit.plot().above(&fit.contours()),
        12 => data.as_ref().map_or(data.plot(), |data| Model::new(b, d).residuals(data)),
        13 => curve
            .descend()
            .from(a)
            .rate(η)
            .steps(5)
            .map_or(curve.plot(), |walk| walk.thresholds().beside(&compare([&walk, &walk]))),
        14 => surface.descend().from(a, b).rates([η, 0.1]).steps(steps).plot(),
        15 => surface.descend().from(a, b).rates((0..40).map(|rank| η * f64::from(rank))).steps(steps.min(100)).plot(),
        16 => match (surface.ball().from(a, b).seconds(1), surface.descend().from(a, b).rate(η).steps(steps)) {
            (Ok(ball), Ok(walk)) => compare([&ball, &walk]),
            (ball, _) => ball.plot(),
        },
        17..=18 => {
            let start = surface.descend().from(a, b).rate(η);
            let runs = [random_rule(&start, random), start.newton(), start.backtracking()].map(|run| run.steps(steps));
            match runs {
                [Ok(first), Ok(second), Ok(third)] => compare([&first, &second, &third]),
                [first, ..] => first.plot(),
            }
        }
        19 => random_rule(&curve.descend().from(a).rate(η), random).steps(steps).plot(),
        20 => random_rule(&Terrain::of("x² + ln(y) z + 1/z").descend().from([a, b, c]).rate(η), random)
            .steps(steps)
            .plot(),
        21 => surface.trace([(a, b), (c, d), (b, a)]).plot(),
        22..=23 => random_fit([a, b, c, d], η, steps, random).unwrap_or_else(|error| Err::<Data, _>(error).plot()),
        _ => Figure::new("x", "y").line("a", [a, b, c], [d, a, b]).dots("b", [c, d], [a, b]),
    };
    match random.u8(..10) {
        0 => figure.x_range(wild(random), wild(random)),
        1 => figure.y_range(wild(random), wild(random)),
        2 => figure.log_y(),
        3 => figure.size(random.u32(200..900), random.u32(200..900)).large_type(),
        _ => figure,
    }
}

#[test]
fn any_request_gives_a_sound_figure_or_one_sentence() {
    let cases = std::env::var("DESCENTE_CASES").map_or(3000, |cases| cases.parse().unwrap());
    let mut drawn = 0;
    for seed in 0..cases {
        let outcome = std::panic::catch_unwind(|| {
            let figure = random_figure(&mut fastrand::Rng::with_seed(seed));
            match figure.svg() {
                Ok(svg) => assert_sound(&svg),
                Err(error) => assert!(error.to_string().ends_with('.') && !error.to_string().contains('\n')),
            }
            figure.json().is_ok()
        });
        drawn += u64::from(outcome.unwrap_or_else(|_| panic!("seed {seed}")));
    }
    assert!(drawn > cases / 2, "{drawn}");
}

#[test]
fn any_figure_stays_sound_in_every_export() {
    // The format holds for a whole process, so the test runs itself again for each.
    if std::env::var_os("DESCENTE_EXPORT").is_none() {
        for format in ["html", "slides", "pdf"] {
            let mut again = std::process::Command::new(std::env::current_exe().unwrap());
            let outcome = again.arg("in_every_export").env("DESCENTE_EXPORT", format).output().unwrap();
            assert!(outcome.status.success(), "{format}: {}", String::from_utf8_lossy(&outcome.stdout));
        }
        return;
    }
    for seed in 0..100 {
        let figure = random_figure(&mut fastrand::Rng::with_seed(seed));
        let html = figure.html() + &slider("a", 0..=(seed % 7) as i32, |a| figure.readout("a", a)).html();
        for image in html.split("svg+xml;base64,").skip(1) {
            let svg = BASE64_STANDARD.decode(image.split('"').next().unwrap()).unwrap();
            assert_sound(str::from_utf8(&svg).unwrap());
        }
    }
}

#[test]
fn the_ball_and_the_descent_are_captioned_by_what_they_did() {
    let describe = |friction: f64, η: f64| {
        let ball = valleys().ball().from(-2.3).friction(friction).seconds(90).unwrap();
        compare([&ball, &valleys().descend().from(-2.3).rate(η).steps(500).unwrap()]).description().unwrap()
    };
    assert_says(describe(0.4, 0.05), "elle franchit le premier creux et s'arrête en θ ≈ 1,49. descente");
    assert_says(describe(0.4, 0.05), "elle reste dans le premier creux et s'arrête en θ ≈ −1,32");
    assert_says(describe(0.2, 0.3), "elle passe la bosse, revient au premier creux et s'arrête en θ ≈ −1,32. descente");
    assert_says(describe(0.2, 0.3), "elle franchit le premier creux et s'arrête en θ ≈ 1,49");
}

#[test]
fn a_long_divergence_is_drawn_and_says_where_it_leaves_the_frame() {
    let figure = square().descend().from(3).rate(1.1).steps(10_000).plot();
    assert_sound(&figure.svg().unwrap());
    assert_says(figure.description().unwrap(), "elle diverge. Elle sort du cadre au pas 7");
}

#[test]
fn the_numbers_are_those_of_the_run_and_the_bytes_never_change() {
    let figure = || square().descend().from(3).rates([0.25, 1.1]).steps(2);
    assert_eq!(
        numbers(&figure())["panels"][1]["series"][0]["points"],
        serde_json::json!([[0.0, 3.0], [1.0, 1.5], [2.0, 0.75]])
    );
    assert_eq!(figure().svg(), figure().svg());
}

#[test]
fn the_level_lines_of_a_round_bowl_are_circles() {
    let numbers = numbers(&Surface::new(|x, y| x * x + y * y).contours());
    let levels = numbers["panels"][0]["series"][0]["levels"].as_array().unwrap();
    assert!(levels.len() >= 8);
    for level in levels {
        for point in level["lines"].as_array().unwrap().iter().flat_map(|line| line.as_array().unwrap()) {
            assert_close(
                point[0].as_f64().unwrap().hypot(point[1].as_f64().unwrap()).powi(2),
                level["value"].as_f64().unwrap(),
                1e-9,
            );
        }
    }
}

#[test]
fn a_pole_is_not_bridged_by_a_line() {
    let svg = Curve::new(|θ| 1.0 / (θ - 0.123)).plot().svg().unwrap();
    assert_eq!(svg.matches(r##"<polyline fill="none" opacity="1" stroke="#26242B""##).count(), 2);
}

#[test]
fn a_million_points_stay_small() {
    let mut random = fastrand::Rng::with_seed(8);
    let [x, y] = [0, 1].map(|_| (0..1_000_000).map(|_| random.f64()).collect::<Vec<_>>());
    let axes = Figure::new("x", "y");
    let bouncing = square().descend().from(3).rate(1).steps(1_000_000).plot();
    for figure in [axes.dots("", &x, &y), axes.line("", &x, &y), axes.line("", 0..1_000_000, &y), bouncing] {
        let svg = figure.svg().unwrap();
        assert_sound(&svg);
        assert!(svg.len() < 100_000, "{} bytes", svg.len());
    }
}

#[test]
fn a_users_text_stays_text() {
    let hostile = "</text><script>a&b\"'\u{1}\u{ffff}\nEVCXR_END_CONTENT\n$x$";
    let figure = Figure::new(hostile, hostile)
        .line(hostile, [1, 2], [1, 2])
        .title(hostile)
        .note(hostile)
        .caption(hostile)
        .readout(hostile, hostile);
    let svg = figure.svg().unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    assert!(
        document
            .descendants()
            .any(|node| node.text().is_some_and(|text| text.trim().starts_with("</text><script>a&b\"'")))
    );
    let feedback = Check::new(hostile, 1).mistake(2, hostile).with_hint(hostile).with_solution(hostile, hostile);
    let shown = [
        figure.html(),
        Table::new(&[hostile, hostile]).row(hostile, [1]).html(),
        feedback.answer(2).html(),
        feedback.solution().html(),
        hostile.html(),
    ];
    for html in shown {
        assert!(!html.contains("<script") && !html.contains(char::is_control), "{html}");
    }
}

#[test]
fn an_empty_range_or_a_bad_setting_is_an_error_that_shows() {
    assert_says(square().over(1, 1).plot().plain(), "L'intervalle de 1 à 1 est vide");
    assert_says(square().over(1.0, 1.0 + 1e-15).plot().plain(), "trop étroit");
    assert_says(square().plot().x_range(0, 1e308).title("lost").plain(), "Une borne vaut 10³⁰⁸");
    assert_says(Curve::new(|θ| θ.ln()).over(-2, -1).plot().plain(), "aucune valeur finie");
    assert_says(square().plot().name("../x").plain(), "ne peut pas nommer un fichier");
    assert_says(square().plot().panel(2).plain(), "de 1 à 1");
}

#[test]
fn a_periodic_curve_keeps_its_height_whatever_the_number_of_periods() {
    for periods in [1, 50, 100, 200, 400, 800, 1_000, 1_000_000] {
        let figure = Curve::new(|θ| (std::f64::consts::TAU * θ).sin()).over(0, periods).plot();
        let [low, high] = range(&figure, "y");
        assert!((-1.2..-1.0).contains(&low) && (1.0..1.2).contains(&high), "{periods}: {low} to {high}");
        assert_says(figure.description().unwrap(), "vont de −1 à 1");
        // Every fiftieth of the picture reaches the crests, with no false slow beat.
        let points: Vec<[f64; 2]> =
            serde_json::from_value(numbers(&figure)["panels"][0]["series"][0]["points"].clone()).unwrap();
        let crest = |part: &[[f64; 2]]| part.iter().any(|point| point[1] > 0.95);
        assert!(periods < 100 || points.chunks_exact(points.len() / 50).all(crest), "{periods}");
    }
}

#[test]
fn a_line_takes_any_kind_of_list() {
    let (axes, squares) = (Figure::new("x", "y"), vec![0.0, 1.0, 4.0]);
    let lines = [
        axes.line("", 0..squares.len(), &squares),
        axes.line("", 0..=2, squares.iter()),
        axes.line("", grid(0, 2, 1), (0..3).map(|x| x * x)),
        axes.line("", (0_u64..).take_while(|&x| x < 3), &squares[..]),
    ];
    for line in lines {
        assert_eq!(line.json(), axes.line("", [0, 1, 2], [0, 1, 4]).json());
    }
    assert_says(axes.line("", 0_u64.., &squares).plain(), "de 1 à 20 000 000");
    assert_says(square().tangents((0..).filter(|_| true)).plain(), "dépasse la limite de 40");
}

#[test]
fn an_added_series_widens_the_picture_unless_a_cell_set_its_range() {
    let bowl = Surface::new(|x, y| x * x + y * y);
    for figure in [bowl.contours(), bowl.over((0, 1), (0, 1)).contours(), square().plot()] {
        let widened = figure.line("far", [-8, 10], [-20, 200]);
        let ([left, right], [bottom, top]) = (range(&widened, "x"), range(&widened, "y"));
        assert!(left < -8.0 && right > 10.0 && bottom < -20.0 && top > 200.0);
        assert_eq!(range(&figure.x_range(0, 1).dots("far", [10], [0]), "x"), [0.0, 1.0]);
    }
}

#[test]
fn a_figure_says_what_it_leaves_out() {
    let points = Figure::new("x", "y").line("", 1..=5, [1.0, 0.0, -2.0, 4.0, f64::NAN]);
    assert_says(points.log_y().caption("Mine.").html(), "Mine. Points non finis, donc non tracés : 1. Valeurs");
    assert_says(points.log_y().plain(), "que l'échelle logarithmique ne montre pas : 2.");
    assert_says(Curve::new(|θ| θ).plot().log_y().plain(), "ne montre pas la courbe là où elle est négative");
    assert_says(square().plot().y_range(0, 4).log_y().plain(), "l'intervalle de y_range est ignoré");
    assert!(
        !points.plain().contains("logarithmique")
            && !square().over(1, 2).plot().log_y().plain().contains("logarithmique")
    );

    let waves = Surface::new(|x, y| (std::f64::consts::TAU * x).sin() + y.cos());
    assert_says(waves.over((0, 99), (0, 9)).contours().plain(), "trop fin pour cette carte");
    assert!(!waves.over((0, 9), (0, 9)).contours().plain().contains("trop fin"));
}

#[test]
fn level_lines_carry_their_values_and_a_relief_its_ticks() {
    let bowl = Surface::new(|x, y| 100.0 + x * x + y * y).over((-3, 3), (10, 16));
    let words = |figure: Figure| {
        let svg = figure.svg().unwrap();
        let document = roxmltree::Document::parse(&svg).unwrap();
        document
            .descendants()
            .filter_map(|node| node.text()?.trim().replace('−', "-").parse().ok())
            .collect::<Vec<f64>>()
    };
    let levels = numbers(&bowl.contours())["panels"][0]["series"][0]["levels"].as_array().unwrap().clone();
    let written = words(bowl.contours());
    assert!(levels.iter().filter(|level| written.contains(&level["value"].as_f64().unwrap())).count() >= 6);
    let ticks = words(bowl.relief().only(1));
    assert!([-2.0, 2.0, 12.0, 14.0, 250.0, 300.0].iter().all(|tick| ticks.contains(tick)), "{ticks:?}");
}

#[test]
fn forty_rates_get_a_few_labels_a_short_caption_and_all_their_numbers() {
    let runs = square().descend().from(3).rates(grid(0.03, 1.2, 0.03)).steps(20).unwrap();
    let svg = runs.svg().unwrap();
    assert_sound(&svg);
    assert_eq!(svg.matches(">\nη = ").count(), 5);
    assert_says(runs.plain(), "Pour les η essayés de 1,02 à 1,2, la descente diverge.");
    assert!(runs.plain().len() < 700);
    assert_eq!(numbers(&runs)["panels"][0]["series"].as_array().unwrap().len(), 40);
}

#[test]
fn a_ball_is_shown_swinging_in_time() {
    let ball = valleys().ball().from(-2.3).seconds(36).unwrap();
    let heavy = valleys().descend().from(-2.3).rate(0.01).momentum(0.96).steps(1000).unwrap();
    for figure in [compare([&ball, &heavy]), race([&ball, &heavy]).frames().unwrap().remove(9)] {
        let panels = &numbers(&figure)["panels"];
        assert_eq!([&panels[2]["x"]["label"], &panels[3]["x"]["label"]], ["temps (s)", "pas t"]);
        let heights: Vec<f64> = panels[2]["series"][0]["points"]
            .as_array()
            .unwrap()
            .iter()
            .map(|point| point[1].as_f64().unwrap())
            .collect();
        assert_eq!(heights, ball.positions());
    }
}

#[test]
fn a_table_and_its_figure_say_different_things() {
    let walk = square().descend().from(3).rate(0.25).steps(5).unwrap();
    assert_says(walk.plot().plain(), &walk.verdict().replace(['\u{a0}', '\u{202f}'], " ").replace('’', "'"));
    assert!(!walk.plain().contains(&walk.verdict()));
    assert_says(walk.plain(), "Bilan : elle en est à θ ≈ 0,0938 après 5 pas (pas encore convergé).");
}
