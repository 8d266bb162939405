//! The English edition. The language belongs to the process, so this file has a single test.

use descente::prelude::*;

#[test]
fn figures_numbers_feedback_and_errors_follow_the_language() {
    assert!(language("de").is_err());
    language("en").unwrap();
    let square = Curve::new(|x| x * x);
    assert!(square.descend().from(3).rate(0.25).steps(2).plot().svg().unwrap().contains(">\nη = 0.25\n<"));
    assert_eq!(Table::new(&["N", "E"]).row(60_000, [0.25]).plain(), "N | E\n60,000 | 0.25");
    assert_eq!(
        check("25a").answer(60_000).plain(),
        "✗ 25a: not yet. One is missing: a network can also make no mistake at all."
    );
    assert_eq!(
        check("26c").answer("0 < 2η < 0,5").plain(),
        "✗ 26c: not yet. The right-hand bound is not the right one. Read as: 0 < 2η < 0.5, that is (0, 0.25)"
    );
    assert!(check("25b").solution().plain().ends_with("\"1/60 000, 0\""));
    assert_eq!(
        square.descend().steps(-1).plain(),
        "The number of steps is −1: choose a whole number from 0 to 1,000,000."
    );
}
