//! What happened in a run, in words.

use super::Walk;
use crate::figure::extent::hull;
use crate::objective::Curve;
use crate::optimiser::About;
use crate::plane::Point;
use crate::run::{Method, Nature, Outlook, Stop, Tuned};
use crate::text::language::tr;
use crate::text::notation::{about, count, counted, number, point};
use crate::vector::norm;

impl<R> Tuned<R> {
    /// Its name and its settings, with the rate under the letter `rate`.
    pub(super) fn label(&self, rate: &str) -> String {
        let rate = match self.last_rate {
            Some(last) => tr!("{rate} de {} à {}", "{rate} from {} to {}", about(self.η), about(last)),
            None => format!("{rate} = {}", number(self.η)),
        };
        let About { name, settings, .. } = self.optimiser.about();
        name.into_iter().filter(|name| !name.is_empty()).chain([rate]).chain(settings).collect::<Vec<_>>().join(", ")
    }

    /// What to call it beside a rule that has a name, if it has none of its own.
    pub(super) fn family(&self) -> Option<String> {
        let About { name, memory, .. } = self.optimiser.about();
        name.is_none().then(|| if memory > 0 { tr!("moment", "momentum") } else { tr!("descente", "descent") })
    }
}

/// Where to look when a student's rule gives NaN.
pub(super) fn causes_of_nan(is_in_rust: bool) -> String {
    let todo = if is_in_rust { tr!("un TODO, ", "a TODO, ") } else { String::new() };
    tr!(
        "cherchez {todo}une division de 0 par 0 ou la racine d'un nombre négatif",
        "look for {todo}a division of 0 by 0 or the root of a negative number"
    )
}

impl Walk<'_> {
    /// The settings, as a label: `η = 0,25`.
    pub(super) fn label(&self) -> String {
        match &self.method {
            _ if let Some(name) = self.name => name.to_owned(),
            Method::Path => tr!("votre trajet", "your path"),
            Method::Ball { friction, .. } => tr!("bille, frottement {}", "ball, friction {}", number(*friction)),
            Method::Descent(rule) => {
                let batches = self.batch.map(|rows| tr!(", lots de {}", ", batches of {}", count(rows)));
                rule.label(self.subject.look().rate) + &batches.unwrap_or_default()
            }
        }
    }

    /// Its label among `all`. Settings alone tell runs apart only if none of them has a name.
    pub(super) fn label_among(&self, all: &[Walk]) -> String {
        let family = |run: &Walk| match &run.method {
            Method::Descent(rule) if run.name.is_none() => rule.family(),
            _ => None,
        };
        match family(self) {
            Some(name) if all.iter().any(|run| family(run).is_none()) => format!("{name}, {}", self.label()),
            _ => self.label(),
        }
    }

    fn name_of(&self, θ: &[f64]) -> String {
        match θ {
            [θ] => format!("{}\u{a0}≈\u{a0}{}", self.look().variables[0], about(*θ)),
            _ => point(θ, 3),
        }
    }

    /// Where it ended. What is left of the way to a point of zero slope would read as a position of its own.
    fn place(&self) -> String {
        let spot = self.diagnosis().spot.as_ref().filter(|spot| !is_level(spot.nature));
        self.name_of(spot.map_or(self.trace.end(), |spot| &spot.place))
    }

    fn duration(&self) -> String {
        if self.is_ball() {
            format!("{}\u{a0}s", about(self.time(self.steps_taken())))
        } else {
            let step = self.convergence.as_ref().map_or(self.steps_taken(), |convergence| convergence.step);
            counted(step, tr!("pas", "step"), tr!("pas", "steps"))
        }
    }

    fn is_motionless(&self) -> bool {
        self.steps_taken() > 0 && self.trace.positions().all(|θ| θ == self.trace.position(0))
    }

    /// How it ended, in a few words.
    pub(super) fn outcome(&self) -> String {
        let place = self.place();
        match self.stop() {
            Stop::Converged(_) | Stop::AtRest(_) if self.steps_taken() == 0 => {
                tr!("ne bouge pas : pente nulle", "does not move: zero slope")
            }
            Stop::Converged(_) | Stop::AtRest(_) => tr!("s'arrête en {place}", "stops at {place}"),
            Stop::OutOfSteps if self.is_motionless() => tr!("ne bouge pas", "does not move"),
            Stop::OutOfSteps => tr!("en est à {place} après {}", "is at {place} after {}", self.duration()),
            Stop::FixedPoint => tr!("ne bouge plus, en {place}", "no longer moves, at {place}"),
            Stop::Bouncing => tr!("rebondit sans se poser", "bounces without settling"),
            Stop::NoiseFloor => tr!("atteint son plancher de bruit", "reaches its noise floor"),
            Stop::Diverged => tr!("diverge", "diverges"),
            Stop::LeftDomain => tr!("sort du domaine du coût", "leaves the cost's domain"),
            Stop::Overflow => tr!("fait déborder le calcul", "makes the calculation overflow"),
            Stop::NoStep => tr!("reste en {place}, faute de pas", "stays at {place}, for want of a step"),
            Stop::Corner => tr!("bute sur un coin en {place}", "hits a corner at {place}"),
        }
    }

    /// The outcome, with the name of the ground or of what lies ahead.
    pub(super) fn summary(&self) -> String {
        let detail = match (self.stop(), &self.diagnosis().outlook) {
            (Stop::Converged(nature) | Stop::AtRest(nature), _) => Some(ground(nature).0),
            (_, Some(Outlook::Converges)) => Some(tr!("pas encore convergé", "not converged yet")),
            (_, Some(Outlook::ConvergesSlowly(_))) => {
                Some(tr!("elle convergerait lentement", "it would converge slowly"))
            }
            (_, Some(Outlook::Diverges)) => Some(tr!("elle finirait par diverger", "it would end up diverging")),
            (_, Some(Outlook::Tail)) => Some(tr!("vers une traîne plate", "towards a flat tail")),
            (_, Some(Outlook::Stranded)) => Some(ground(Nature::Tail).0),
            (Stop::OutOfSteps, _) if !self.is_ball() => Some(tr!("sans avoir convergé", "not converged")),
            _ => None,
        };
        tr!("elle {}{}", "it {}{}", self.outcome(), detail.map(|detail| format!(" ({detail})")).unwrap_or_default())
    }

    /// How it ended, in a sentence, and in a second one where it is heading.
    pub(super) fn verdict(&self) -> String {
        let (place, duration) = (self.place(), self.duration());
        let who = if self.is_ball() { tr!("la bille", "the ball") } else { tr!("la descente", "the descent") };
        match self.stop() {
            Stop::Converged(nature) if self.steps_taken() == 0 => tr!(
                "La pente est nulle au départ, en {place} : rien ne bouge ; {}.",
                "The slope is zero at the start, at {place}: nothing moves; {}.",
                ground(nature).1
            ),
            Stop::Converged(nature) if is_level(nature) => {
                tr!(
                    "Après {duration}, la descente s'arrête en {place} ; {}.",
                    "After {duration}, the descent stops at {place}; {}.",
                    ground(nature).1
                )
            }
            Stop::Converged(nature) => tr!(
                "La descente converge en {duration} vers {place} ; {}.",
                "The descent converges in {duration} to {place}; {}.",
                ground(nature).1
            ),
            Stop::AtRest(nature) => tr!(
                "Après {duration}, la bille est au repos en {place} ; {}.",
                "After {duration}, the ball is at rest at {place}; {}.",
                ground(nature).1
            ),
            Stop::OutOfSteps if self.is_ball() => {
                tr!(
                    "Après {duration}, la bille est en {place}, sans être au repos.",
                    "After {duration}, the ball is at {place}, and not at rest."
                )
            }
            Stop::OutOfSteps if self.is_motionless() => tr!(
                "Après {duration}, rien n'a bougé : le pas est nul ou trop petit, et la pente vaut toujours {}.",
                "After {duration}, nothing has moved: the rate is zero or too small, and the slope is still {}.",
                about(if let [slope] = self.trace.slope(0) { *slope } else { norm(self.trace.slope(0)) })
            ),
            Stop::OutOfSteps => {
                let not_converged = match self.diagnosis().outlook {
                    Some(Outlook::Converges | Outlook::ConvergesSlowly(_)) => {
                        tr!("n'a pas encore convergé", "has not converged yet")
                    }
                    _ => tr!("n'a pas convergé", "has not converged"),
                };
                [self.subject.unfinished(self, &not_converged)]
                    .into_iter()
                    .chain(self.forecast())
                    .collect::<Vec<_>>()
                    .join(" ")
            }
            Stop::FixedPoint => tr!(
                "Après {duration}, la descente est en {place} et ne bouge plus : c'est un point fixe de la règle, alors que la pente y a pour norme {}.",
                "After {duration}, the descent is at {place} and no longer moves: this is a fixed point of the rule, although the slope there has norm {}.",
                about(norm(self.trace.slope(self.steps_taken())))
            ),
            Stop::Bouncing => tr!(
                "Après {duration}, la descente rebondit d'un côté à l'autre, et rien n'annonce qu'elle se posera.",
                "After {duration}, the descent bounces from side to side, with no sign that it will settle."
            ),
            Stop::NoiseFloor => tr!(
                "{} C'est le bruit des lots : un pas plus petit ou des lots plus grands le réduiraient.",
                "{} That is the noise of the batches: a smaller rate or larger batches would lessen it.",
                self.subject.unfinished(self, &tr!("tourne autour du minimum", "circles the minimum"))
            ),
            Stop::Diverged if self.steps_taken() == 0 => tr!(
                "Dès le premier pas, {who} diverge : les nombres deviennent trop grands pour continuer.",
                "From the first step, {who} diverges: the numbers grow too large to go on."
            ),
            Stop::Diverged => tr!(
                "Après {duration}, {who} est en {place} et s'éloigne toujours plus : elle diverge.",
                "After {duration}, {who} is at {place} and moving ever further: it diverges."
            ),
            Stop::LeftDomain => tr!(
                "Après {duration}, {who} est en {place} ; elle irait ensuite là où le coût n'est pas défini.",
                "After {duration}, {who} is at {place}; next it would go where the cost is undefined."
            ),
            Stop::Overflow => tr!(
                "Après {duration}, {who} est en {place} ; elle irait ensuite si loin que le calcul du coût déborde.",
                "After {duration}, {who} is at {place}; next it would go so far that working out the cost overflows."
            ),
            Stop::NoStep if matches!(&self.method, Method::Descent(rule) if rule.optimiser.about().needs_curvature) => {
                tr!(
                    "Après {duration}, la descente est en {place} ; la courbure y est nulle, et Newton ne peut pas diviser par elle.",
                    "After {duration}, the descent is at {place}; the curvature is zero there, and Newton cannot divide by it."
                )
            }
            Stop::NoStep if matches!(self.method, Method::Path) => tr!(
                "Après {duration}, la descente est en {place} ; le point suivant vaut NaN : {}.",
                "After {duration}, the descent is at {place}; the next point is NaN: {}.",
                causes_of_nan(true)
            ),
            Stop::NoStep => tr!(
                "Après {duration}, la descente est en {place} ; la règle donne ensuite NaN : {}.",
                "After {duration}, the descent is at {place}; next the rule gives NaN: {}.",
                causes_of_nan(!matches!(&self.method, Method::Descent(rule) if rule.optimiser.about().is_typed))
            ),
            Stop::Corner => tr!(
                "Après {duration}, la descente est sur un coin, en {place} : sans pente, la règle ne dit plus où aller.",
                "After {duration}, the descent is on a corner, at {place}: with no slope, the rule no longer says where to go."
            ),
        }
    }

    pub(super) fn unfinished(&self, not_converged: &str) -> String {
        let (place, duration, slope) =
            (self.place(), self.duration(), about(norm(self.trace.slope(self.steps_taken()))));
        tr!(
            "Après {duration}, la descente en est à {place} et {not_converged} : la pente a pour taille {slope}.",
            "After {duration}, the descent is at {place} and {not_converged}: the slope has size {slope}."
        )
    }

    /// What more steps would do, where the figure could suggest otherwise.
    fn forecast(&self) -> Option<String> {
        Some(match self.diagnosis().outlook.as_ref()? {
            Outlook::Converges | Outlook::Bounces => return None,
            Outlook::ConvergesSlowly(_) if !self.trace.has_just_turned() => return None,
            Outlook::ConvergesSlowly(spot) if matches!(spot.nature, Nature::Floor | Nature::Ridge) => {
                tr!("Avec plus de pas, elle convergerait, lentement.", "With more steps it would converge, slowly.")
            }
            Outlook::ConvergesSlowly(spot) => tr!(
                "Avec plus de pas, elle convergerait, lentement, vers {}.",
                "With more steps it would converge, slowly, to {}.",
                self.name_of(&spot.place)
            ),
            Outlook::Diverges => tr!("Avec plus de pas, elle divergerait.", "With more steps it would diverge."),
            Outlook::Tail => tr!(
                "Avec plus de pas, elle glisserait sur une traîne plate, sans creux en vue.",
                "With more steps it would slide along a flat tail, with no hollow in sight."
            ),
            Outlook::Stranded => tr!(
                "Elle est sur une traîne plate, où la pente s'est presque éteinte.",
                "It is on a flat tail, where the slope has all but vanished."
            ),
        })
    }

    /// For a run that ends in one of several hollows within `range`: which it crossed, and how it ended.
    pub(super) fn journey(&self, range: [f64; 2]) -> String {
        let outcome = self.outcome();
        let ends_in_hollow = matches!(self.stop(), Stop::Converged(Nature::Hollow) | Stop::AtRest(Nature::Hollow));
        let curve = Curve { cost: self.cost.clone(), look: self.look() };
        let is_uphill = self.trace.costs().get(1).is_some_and(|&second| second > self.trace.costs()[0]);
        let is_on_its_way = self.stop() == Stop::OutOfSteps
            && matches!(self.diagnosis().outlook, Some(Outlook::Converges))
            && !is_uphill;
        if !(ends_in_hollow || is_on_its_way) || curve.humps(range).is_empty() {
            return tr!("elle {outcome}", "it {outcome}");
        }
        let humps = curve.humps(hull(self.points().map(|[θ, _]| θ)).unwrap_or(range));
        let valley = |[θ, _]: Point| humps.partition_point(|&hump| hump < θ);
        let (first, last) = (valley(self.point(0)), valley(self.point(self.steps_taken())));
        // It has got past the first hollow only if it left on the side that it set off towards.
        let has_gone_on = (last > first) == (self.trace.slope(0)[0] < 0.0);
        if last != first && has_gone_on {
            tr!("elle franchit le premier creux et {outcome}", "it gets past the first hollow and {outcome}")
        } else if last != first {
            tr!("elle change de creux et {outcome}", "it changes hollows and {outcome}")
        } else if self.points().any(|point| valley(point) != first) {
            tr!(
                "elle passe la bosse, revient au premier creux et {outcome}",
                "it crosses the hump, returns to the first hollow and {outcome}"
            )
        } else {
            tr!("elle reste dans le premier creux et {outcome}", "it stays in the first hollow and {outcome}")
        }
    }
}

/// On such ground a run merely halts, at no point in particular.
fn is_level(nature: Nature) -> bool {
    matches!(nature, Nature::Plateau | Nature::Tail)
}

/// The name of a kind of ground, and the clause that explains it.
fn ground(nature: Nature) -> (String, String) {
    match nature {
        Nature::Hollow => (
            tr!("un minimum local", "a local minimum"),
            tr!(
                "le coût remonte tout autour, c'est un minimum local",
                "the cost rises all around, so this is a local minimum"
            ),
        ),
        Nature::Floor => (
            tr!("un fond plat de minima", "a level floor of minima"),
            tr!(
                "le coût est constant le long d'une ligne et remonte de part et d'autre, c'est un fond plat de minima",
                "the cost is constant along a line and rises on either side, so this is a level floor of minima"
            ),
        ),
        Nature::Hilltop => (
            tr!("un sommet", "a hilltop"),
            tr!("le coût baisse tout autour, c'est un sommet", "the cost falls all around, so this is a hilltop"),
        ),
        Nature::Ridge => (
            tr!("une crête plate", "a level ridge"),
            tr!(
                "le coût est constant le long d'une ligne et baisse de part et d'autre, c'est une crête plate",
                "the cost is constant along a line and falls on either side, so this is a level ridge"
            ),
        ),
        Nature::Saddle => (
            tr!("un col ou un replat", "a saddle or a shelf"),
            tr!(
                "le coût monte d'un côté et baisse d'un autre, c'est un col ou un replat",
                "the cost rises one way and falls another, so this is a saddle or a shelf"
            ),
        ),
        Nature::Plateau => (
            tr!("un terrain plat", "level ground"),
            tr!(
                "le terrain y est plat, ce qui ne prouve rien sur le reste",
                "the ground is level there, which proves nothing about the rest"
            ),
        ),
        Nature::Tail => (
            tr!("une traîne plate", "a flat tail"),
            tr!(
                "c'est une traîne plate, où la pente est trop faible pour que l'ordinateur la distingue de 0",
                "this is a flat tail, where the slope is too faint for the computer to tell it from 0"
            ),
        ),
        Nature::Unknown => (
            tr!("de nature incertaine", "of uncertain nature"),
            tr!(
                "le terrain alentour ne permet pas de dire si c'est un minimum",
                "from the ground around it, one cannot tell whether this is a minimum"
            ),
        ),
    }
}
