//! The network and its staircase, against a plain implementation in double precision.

mod common;

use common::*;
use descente::objective::network::PARAMETERS;
use descente::prelude::*;
use std::sync::LazyLock;

static IMAGES: LazyLock<Digits> = LazyLock::new(|| Digits::train().unwrap());
static TRAINED: LazyLock<Network> =
    LazyLock::new(|| Network::new(1).train(&IMAGES).quiet().epochs(8).unwrap().network());

/// One parameter of each kind, by name and by number.
const KINDS: [(&str, usize); 4] = [
    ("W1[12, 406]", 12 * 784 + 406),
    ("b1[12]", 100_352 + 12),
    ("W2[3, 12]", 100_480 + 3 * 128 + 12),
    ("b2[3]", 101_763),
];

/// The textbook's dense network, which shares no code with the crate's.
struct Oracle {
    θ: Vec<f64>,
    images: Vec<(Vec<f64>, usize)>,
    binary: bool,
}

impl Oracle {
    fn new(network: &Network, size: usize, binary: bool) -> Self {
        let labels = IMAGES.labels();
        let images = (0..size).map(|n| (IMAGES.pixels(n).unwrap(), labels[n].into())).collect();
        Self { θ: (0..PARAMETERS).map(|index| network.parameter(index).unwrap()).collect(), images, binary }
    }

    /// The cost and the error rate with one parameter changed.
    fn score(&mut self, index: usize, value: f64) -> (f64, f64) {
        let before = std::mem::replace(&mut self.θ[index], value);
        let (w1, b1, w2, b2) =
            (&self.θ[..100_352], &self.θ[100_352..100_480], &self.θ[100_480..101_760], &self.θ[101_760..]);
        let layer = |weights: &[f64], biases: &[f64], x: &[f64]| -> Vec<f64> {
            weights
                .chunks(x.len())
                .zip(biases)
                .map(|(row, bias)| bias + row.iter().zip(x).map(|(w, x)| w * x).sum::<f64>())
                .collect()
        };
        let (mut cost, mut mistakes) = (0.0, 0.0);
        for (x, label) in &self.images {
            let hidden: Vec<f64> = layer(w1, b1, x)
                .iter()
                .map(|&sum| if self.binary { f64::from(sum > 0.0) } else { sum.max(0.0) })
                .collect();
            let z = layer(w2, b2, &hidden);
            let top = z.iter().copied().fold(f64::MIN, f64::max);
            cost += z.iter().map(|z| (z - top).exp()).sum::<f64>().ln() + top - z[*label];
            mistakes += f64::from(z[*label] < top);
        }
        self.θ[index] = before;
        (cost / self.images.len() as f64, mistakes / self.images.len() as f64)
    }
}

#[test]
fn mnist_has_its_published_shape() {
    assert_eq!((IMAGES.size(), Digits::test().unwrap().size(), PARAMETERS), (60_000, 10_000, 101_770));
    assert_eq!(IMAGES.labels()[..10], [5, 0, 4, 1, 9, 2, 1, 3, 1, 4]);
    let first: Vec<Vec<f64>> = (0..40).map(|n| IMAGES.pixels(n).unwrap()).collect();
    assert_eq!((0..784).filter(|&pixel| first.iter().all(|image| image[pixel] == 0.0)).count(), 318);
}

#[test]
fn training_reaches_the_promised_test_error() {
    assert!(TRAINED.score(&Digits::test().unwrap()).error <= 0.035);
}

#[test]
fn the_score_is_the_dense_networks() {
    let score = TRAINED.score(&IMAGES.first(700).unwrap());
    let (cost, error) = Oracle::new(&TRAINED, 700, false).score(0, TRAINED.parameter(0).unwrap());
    assert_close(score.cost, cost, 1e-6);
    assert_close(score.error, error, 1e-12);
}

#[test]
fn the_gradient_matches_finite_differences() {
    let (network, mut random) = (Network::new(2), fastrand::Rng::with_seed(6));
    let (images, mut oracle) = (IMAGES.first(70).unwrap(), Oracle::new(&network, 70, false));
    let drawn = [0..100_352, 100_352..100_480, 100_480..101_760, 101_760..PARAMETERS]
        .map(|block| [0; 8].map(|_| random.usize(block.clone())));
    for index in drawn.into_iter().flatten().chain(KINDS.map(|(_, index)| index)) {
        let θ = oracle.θ[index];
        let difference = (oracle.score(index, θ + 1e-6).0 - oracle.score(index, θ - 1e-6).0) / 2e-6;
        assert_close(network.slope(index, &images).unwrap(), difference, 1e-6);
    }
}

#[test]
fn a_step_of_training_is_rule_7_1() {
    let (network, images) = (Network::new(2), IMAGES.first(100).unwrap());
    let stepped = network.train(&images).rate(0.5).batch(100).quiet().epochs(1).unwrap().network();
    for (name, _) in KINDS {
        let expected = network.parameter(name).unwrap() - 0.5 * network.slope(name, &images).unwrap();
        assert_close(stepped.parameter(name).unwrap(), expected, 1e-7);
    }
}

#[test]
fn the_jumps_and_the_cost_match_brute_force_for_each_kind_of_parameter() {
    for binary in [false, true] {
        let network = if binary { TRAINED.binary() } else { TRAINED.clone() };
        let mut oracle = Oracle::new(&network, 40, binary);
        for (name, index) in KINDS {
            let sweep = network.sweep(name).on(&IMAGES, 40).unwrap();
            let (jumps, rates) = (sweep.jumps(), sweep.error_rates());
            assert!(binary || jumps.len() > 3, "{name}");
            for (order, jump) in jumps.iter().enumerate() {
                let h = 2e-5 * jump.abs().max(1.0);
                assert_close(oracle.score(index, jump - h).1, rates[order], 1e-12);
                assert_close(oracle.score(index, jump + h).1, rates[order + 1], 1e-12);
            }
            for (θ, cost) in sweep.costs().into_iter().step_by(7) {
                let expected = oracle.score(index, θ);
                assert_close(cost, expected.0, 1e-5 * (1.0 + expected.0));
                assert_close(sweep.error_curve().at(θ), expected.1, 1e-12);
                assert_close(sweep.cost_curve().at(θ), cost, 1e-9 * (1.0 + cost));
            }
        }
    }
}

#[test]
fn a_sweep_of_all_the_images_agrees_with_the_changed_network_on_any_range() {
    for ((name, _), reach) in KINDS.into_iter().zip([5.0, 3e4, 0.01, 25.0]) {
        let sweep = TRAINED.sweep(name).over(-reach, reach).on(&IMAGES, 60_000).unwrap();
        for (θ, cost) in sweep.costs().into_iter().step_by(133) {
            let score = TRAINED.with(name, θ).unwrap().score(&IMAGES);
            assert_close(cost, score.cost, 1e-5 * (1.0 + cost));
            assert_close(sweep.error_curve().at(θ), score.error, 2.0 / 60_000.0);
        }
    }
}

#[test]
fn a_flat_sweep_says_why_and_a_descent_on_the_error_never_moves() {
    let describe = |name: &str, from: f64| {
        TRAINED.sweep(name).over(from, from + 0.001).on(&IMAGES, 40).plot().description().unwrap()
    };
    assert_says(describe("W1[12, 0]", 0.0), "le pixel 0 y est toujours vide");
    assert_says(describe("b2[3]", 500.0), "le saut le plus proche");
    let error = TRAINED.sweep("b2[3]").on(&IMAGES, 40).unwrap().error_curve();
    let walk = error.descend().from(-7).rate(100).steps(50).unwrap();
    assert_eq!((walk.end(), walk.stop()), (-7.0, Stop::Converged(Nature::Plateau)));
}

#[test]
fn any_parameter_on_any_number_of_images_can_be_drawn() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..300 {
        let index = if random.bool() { random.usize(..PARAMETERS) } else { random.usize(100_352..PARAMETERS) };
        let network = if random.u8(..4) == 0 { TRAINED.binary() } else { TRAINED.clone() };
        let sweep = network.sweep(index).on(&IMAGES, random.usize(1..600)).unwrap();
        assert!(sweep.costs().iter().all(|(_, cost)| cost.is_finite() && *cost > -1e-9), "{index}");
        assert!(roxmltree::Document::parse(&sweep.plot().svg().unwrap()).is_ok());
    }
}

#[test]
fn permuted_neurons_keep_the_cost_and_the_segment_between_rises() {
    let (twin, images) = (TRAINED.permuted(7), IMAGES.first(2000).unwrap());
    let cost = TRAINED.score(&images).cost;
    assert_close(twin.score(&images).cost, cost, 1e-6);
    assert!(TRAINED.towards(&twin, 0.5).unwrap().score(&images).cost > 3.0 * cost);
}

#[test]
fn a_wild_rate_leaves_a_sound_network() {
    let images = IMAGES.first(2000).unwrap();
    for η in [1e9, 1e38, 1e99] {
        let training = Network::new(1).train(&images).rate(η).quiet().epochs(1).unwrap();
        assert!(training.diverged() && training.network().score(&images).cost.is_finite());
        assert_says(training.plot().description().unwrap(), "diverge");
    }
}

#[test]
fn bad_requests_are_refused_with_their_limits() {
    assert_says(TRAINED.sweep(101_770).on(&IMAGES, 40).unwrap_err(), "de 0 à 101 769");
    assert_says(TRAINED.sweep("b2[10]").on(&IMAGES, 40).unwrap_err(), "de 0 à 9");
    assert_says(TRAINED.sweep("W3[1]").on(&IMAGES, 40).unwrap_err(), "ne désigne aucun paramètre");
    assert_says(TRAINED.sweep(0).on(&IMAGES, 0).unwrap_err(), "N vaut 0 : choisissez un entier de 1 à 60 000");
    assert_says(TRAINED.sweep(0).over(2, 2).on(&IMAGES, 1).unwrap_err(), "est vide");
    assert_says(TRAINED.train(&IMAGES).epochs(1_000_000).unwrap_err(), "de 1 à 200");
    assert_says(TRAINED.train(&IMAGES).batch(0).epochs(1).unwrap_err(), "La taille du lot vaut 0");
}

#[test]
fn idx_files_load_plain_and_damaged_ones_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let header = |words: &[u32]| words.iter().flat_map(|word| word.to_be_bytes()).collect::<Vec<u8>>();
    let load = |name: &str, images: &[u8], labels: &[u8]| {
        let paths = [name, "labels"].map(|name| folder.path().join(name));
        std::fs::write(&paths[0], images).and_then(|()| std::fs::write(&paths[1], labels)).unwrap();
        Digits::load(&paths[0], &paths[1])
    };
    let (images, labels) =
        ([header(&[0x803, 2, 28, 28]), vec![255; 2 * 784]].concat(), [header(&[0x801, 2]), vec![7, 9]].concat());
    assert_eq!(load("images", &images, &labels).unwrap().pixels(1).unwrap(), [1.0; 784]);
    assert_says(load("images", &images[..1000], &labels).unwrap_err(), "tronqué");
    assert_says(load("images", &labels, &images).unwrap_err(), "pas le fichier IDX attendu");
    assert_says(load("images", &header(&[0x803, 2, 32, 32]), &labels).unwrap_err(), "32 × 32");
    assert_says(load("images", &header(&[0x803, u32::MAX, 28, 28]), &labels).unwrap_err(), "de 1 à 500 000");
    assert_says(load("images", &images, &header(&[0x801, 3])).unwrap_err(), "2 images mais 3 étiquettes");
    let gzipped = std::fs::read(data_file("mnist/t10k-images-idx3-ubyte.gz")).unwrap();
    let many_labels = [header(&[0x801, 10_000]), vec![0; 10_000]].concat();
    assert_says(load("images.gz", &gzipped[..gzipped.len() / 2], &many_labels).unwrap_err(), "tronqué");
}

#[test]
fn a_search_for_the_rate_can_be_read() {
    let trainer = Network::new(1).train(&IMAGES.first(640).unwrap()).quiet();
    let search = trainer.rates([0.001, 0.1, 1e9]).epochs(1).unwrap();
    assert_eq!((search.best_rate(), search.final_costs()[2]), (0.1, f64::INFINITY));
    assert_eq!(search.with_rate(0.1).unwrap().network().distance(&trainer.epochs(1).unwrap().network()), 0.0);
}
