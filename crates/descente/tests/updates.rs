//! Rules and iterations typed as on paper, one update after another.

mod common;

use State::{Right, Unreadable, Wrong};
use common::{assert_all, assert_says};
use descente::prelude::*;

#[test]
fn a_rule_may_be_typed_with_any_arrow_and_any_letters() {
    assert_all(Right, "07a", &["θ ← θ − ηg", "theta = theta - eta*g", "θ := θ - g η.", "θ − ηg", "θ<-θ-ηg;"]);
    assert_all(
        Right,
        "07b",
        &[
            "v ← 0,9v + g\nθ ← θ − ηv\n",
            "v = 0.9*v + g, then theta = theta - eta v",
            "let v = 0.9 * v + g;\r\nlet θ = θ - η * v;",
            "β = 0,9 ; vitesse ← β vitesse + g puis θ ← θ − η vitesse",
            "u ← 0.9u − ηg ; θ ← θ + u",
            "θ = θ − η(0.9v + g) ; 0.9v + g",
        ],
    );
    let adam = "m ← 0,9m + 0,1g\ns ← 0,999s + 0,001g²\nm̂ ← m/(1 − 0,9^t)\nŝ ← s/(1 − 0,999^t)\nθ ← θ − η m̂/(√ŝ + 1e-8)";
    assert_all(Right, "07d", &[adam, &adam.replace("m̂", "m_hat").replace('ŝ', "s_hat")]);
    assert_says(
        check("07d").answer(adam.replace("m̂", "m").replace('ŝ', "s")).plain(),
        "et non leurs versions corrigées",
    );
}

#[test]
fn the_order_of_the_updates_counts() {
    assert_says(check("07b").answer("θ ← θ − ηv ; v ← 0.9v + g").plain(), "ancienne vitesse");
    assert_all(Right, "05a", &["v ← βv + g ; θ ← θ − ηv", "v = βv + g ; θ = θ − ηv"]);
    let [first, second] = ["θ0 - α(θ0 + 2θ1 - 4)", "θ1 - α(2θ0 + 14θ1/3 - 10)"];
    assert_says(check("02c").answer(format!("θ0 := {first}\nθ1 := {second}")).plain(), "pas simultanée");
    let kept = format!("tmp0 := {first}\ntmp1 := {second}\nθ0 := tmp0\nθ1 := tmp1");
    assert_all(Right, "02c", &[&kept, &format!("θ0 = {first} ; θ1 = {second}")]);
    assert_all(Wrong, "05a", &["θ ← θ − ηu ; u ← g ; v ← u"]);
}

#[test]
fn an_update_that_cannot_be_read_is_named() {
    assert_all(Unreadable, "07b", &["v ←", "← 3", "v ← ← θ", "2 ← θ", "θ ← θ − η∇C", "v ← βv + g ; θ ← θ − ηv"]);
    assert_says(check("07b").answer("v ← 0.9v + g").plain(), "Rien ne met θ à jour");
    assert_says(check("07b").answer("v ← (0.9v + g ; θ ← θ − ηv").plain(), "Pour v");
    assert_says(check("07b").answer("v = 0.9*v+g; θ = θ-η*v").plain(), "Lu ainsi : v ← 0,9v + g ; θ ← θ − η");
}
