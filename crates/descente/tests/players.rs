//! Players: their frames, and what the browser is given.

mod common;

use base64::prelude::*;
use common::*;
use descente::prelude::*;
use serde_json::Value;

fn film(player: &Player) -> Value {
    let html = player.html();
    let packed = BASE64_STANDARD.decode(html.split("data-film=\"").nth(1).unwrap().split('"').next().unwrap()).unwrap();
    serde_json::from_reader(flate2::read::GzDecoder::new(&packed[..])).unwrap()
}

#[test]
fn a_grid_stops_exactly_on_round_rates() {
    let mut rates = Vec::new();
    let player = slider("η", grid(0, 1.2, 0.01), |η| {
        rates.push(η);
        square().plot()
    });
    assert_eq!(player.frames().unwrap().len(), 121);
    assert_eq!(
        [25, 50, 100, 110].map(|index| regime(1.0 - 2.0 * rates[index])),
        ["converge sans osciller", "arrive en un seul pas", "rebondit sans fin", "diverge"]
    );
    assert_eq!([rates[25], rates[110]], [0.25, 1.1]);
}

#[test]
fn the_axes_stay_still_and_are_stored_once() {
    let film = film(&slider("a", [1, 10, 100], |a| Curve::new(move |θ| a * θ * θ).plot()));
    let film = &film["versions"][0];
    let part = |frame: usize, layer: usize| &film["frames"][frame][layer];
    assert!(part(0, 1) == part(2, 1) && part(0, 2) != part(2, 2));
    assert!(film["parts"][part(0, 1).as_u64().unwrap() as usize].as_str().unwrap().contains(">\n800\n<"));
}

#[test]
fn the_stepper_starts_at_the_lectures_mse() {
    let film = film(&Data::cars().unwrap().min_max().descend().rate(0.1).steps(20).unwrap().stepper());
    assert_says(&film["frames"][0]["readouts"], r#"["MSE","41 761 038,5833"]"#);
    assert_says(&film["frames"][1]["readouts"], r#"["θ₁","201,7079"],["MSE","33 429 354,98"#);
}

#[test]
fn two_sliders_open_on_the_nearest_values() {
    let player =
        sliders(("a", [1, 2]), ("b", [10, 20, 30]), |a, b| square().plot().readout("sum", a + b)).start_at([2, 19]);
    let film = film(&player);
    assert_eq!((&film["opening"], &film["frames"][4]["readouts"][0][1]), (&serde_json::json!([1, 1]), &"22".into()));
    assert_says(player.html(), "Image fixe, a = 2, b = 20.");
}

#[test]
fn an_absurd_request_is_refused_before_any_frame_is_drawn() {
    let never = |_| -> Figure { unreachable!() };
    assert_says(slider("η", grid(0, 1, 1e-12), never).plain(), "de 1 à 2 000");
    assert_says(sliders(("a", 0..100), ("b", 0..100), |a, _| never(a)).plain(), "compte 10 000 éléments");
    assert_says(slider("η", grid(0, 1, 0), never).plain(), "par pas de 0");
    assert_says(slider("η", grid(1, 0, 0.1), never).plain(), "On ne va pas de 1 à 0");
}

#[test]
fn a_frame_that_fails_is_named() {
    assert_says(slider("η", [0.5, -1.0], |η| square().descend().rate(η).steps(1).plot()).plain(), "η = −1 — η vaut −1");
}

#[test]
fn a_frame_of_another_scale_is_drawn_as_it_would_be_alone() {
    let cars = Data::cars().unwrap().standardised();
    let fit = |α: f64| cars.descend().rate(α).steps(50).plot().only(2);
    let line = |height: f64| Figure::new("x", "y").line("", [0, 1], [0.0, height]);
    type Draw<'a> = &'a dyn Fn(f64) -> Figure;
    let cases: [(Draw, _); 3] = [(&fit, [0.001, 2.5]), (&fit, [2.5, 0.001]), (&line, [1.0, 1e30])];
    let marks =
        |svg: &str| svg.lines().filter(|line| !line.contains("svg") && !line.contains("desc")).collect::<String>();
    for (figure, values) in cases {
        let film = film(&slider("α", values, figure));
        let film = &film["versions"][0];
        for (frame, value) in film["frames"].as_array().unwrap().iter().zip(values) {
            let parts = frame.as_array().unwrap().iter();
            let shown: String =
                parts.map(|part| film["parts"][part.as_u64().unwrap() as usize].as_str().unwrap()).collect();
            assert_eq!(marks(&shown), marks(&figure(value).svg().unwrap()), "{value}");
        }
    }
}

#[test]
fn a_run_is_said_to_leave_the_frame_that_is_shown() {
    // From 3 with η = 1.1, |θ| is 3 × 1.2ᵗ: past 4 at step 2, and past 10 at step 7.
    let walk = |reach: f64| square().over(-reach, reach).descend().from(3).rate(1.1).steps(12);
    assert_says(walk(4.0).plot().plain(), "sort du cadre au pas 2.");
    assert_says(walk(4.0).panel(1).x_range(-10, 10).plain(), "sort du cadre au pas 7.");
    let player = slider("reach", [4, 10], walk);
    assert_says(&film(&player)["frames"][0]["caption"], "sort du cadre au pas 7.");
    assert_says(player.plain(), "sort du cadre au pas 7.");
}
