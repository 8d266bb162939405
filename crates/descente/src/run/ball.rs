//! A ball with inertia and friction: θ″ = −C′(θ) − friction × θ′, released at rest.

use super::diagnosis::falls_for_ever;
use super::{Method, Run, Trace, Trajectory};
use crate::input::{self, Number};
use crate::objective::{Cost, Curve, Landscape, Objective, Obstacle, Surface};
use crate::optimiser::Plain;
use crate::plane::{Point, norm};
use crate::text::error::bail;
use crate::text::language::tr;
use crate::{Result, limits};

/// Seconds between two recorded positions.
const INTERVAL: f64 = 0.02;
/// The finest subdivision of an interval.
const MAX_SUBSTEPS: usize = 512;

/// A ball being set up. [`seconds`](Self::seconds) lets it roll.
///
/// It starts from 0 with a friction of 0.4, unless told otherwise.
#[derive(Clone)]
pub struct Ball<L> {
    landscape: L,
    start: Point,
    friction: f64,
}

impl<L: Landscape + Clone> Ball<L> {
    fn on(landscape: &L) -> Self {
        Self { landscape: landscape.clone(), start: [0.0; 2], friction: 0.4 }
    }

    /// How strongly the ball is slowed, in proportion to its speed: `bowl.ball().friction(0.4).seconds(10)?`.
    pub fn friction(&self, friction: impl Number) -> Self {
        Self { friction: friction.to_f64(), ..self.clone() }
    }

    /// Lets the ball roll for that long: `bowl.ball().seconds(10)?`.
    pub fn seconds(&self, seconds: impl Number) -> Result<Trajectory<L>> {
        let run = roll(&self.landscape, self.start, self.friction, seconds.to_f64())?;
        Ok(Trajectory::new(&self.landscape, run))
    }
}

impl Curve {
    /// Prepares a ball, with a friction of 0.4 unless set: `bowl.ball().seconds(10)?`.
    pub fn ball(&self) -> Ball<Self> {
        Ball::on(self)
    }
}

impl Ball<Curve> {
    /// Where the ball is released: `bowl.ball().from(5).seconds(10)?`.
    pub fn from(&self, θ: impl Number) -> Self {
        Self { start: [θ.to_f64(), 0.0], ..self.clone() }
    }
}

impl Surface {
    /// Prepares a ball on a surface: `valley.ball().from(-4, 1).seconds(10)?`.
    pub fn ball(&self) -> Ball<Self> {
        Ball::on(self)
    }
}

impl Ball<Surface> {
    /// Where the ball is released: `valley.ball().from(-4, 1).seconds(10)?`.
    pub fn from(&self, θ1: impl Number, θ2: impl Number) -> Self {
        Self { start: [θ1.to_f64(), θ2.to_f64()], ..self.clone() }
    }
}

/// Position, then velocity.
type State = [f64; 4];

fn roll(landscape: &dyn Landscape, start: Point, friction: f64, seconds: f64) -> Result<Run> {
    input::within(tr!("Le frottement", "The friction"), friction, 0.0..=1000.0)?;
    input::within(tr!("La durée", "The duration"), seconds, 0.0..=limits::SECONDS)?;
    let cost = landscape.to_cost();
    let size = cost.variables();
    cost.at_chosen(&start[..size], &landscape.look().variables)?;
    let intervals = (seconds / INTERVAL).ceil() as usize;
    let interval = seconds / intervals.max(1) as f64;

    let mut motion = Motion { cost: cost.clone(), friction, top_speed: 0.0, budget: 5 * cost.budget() };
    let mut trace = Trace::new(super::State::start(&start[..size], &Plain));
    let mut state = [start[0], start[1], 0.0, 0.0];
    loop {
        let θ = &state[..size];
        trace.next.θ.copy_from_slice(θ);
        trace.advance(
            cost.at(θ),
            &[0, 1].map(|variable| if variable < size { cost.slope(θ, variable) } else { 0.0 })[..size],
        );
        if trace.steps() == intervals {
            break;
        }
        match motion.advance(state, interval) {
            Ok(Some(next)) => state = next,
            // Falling without end, the ball outruns any time step.
            Ok(None) if falls_for_ever(&cost, trace.end()) => trace.obstacle = Some(Obstacle::TooFar),
            Ok(None) => bail!(
                "La bille ne peut pas être simulée avec précision : prenez un coût moins raide ou une durée plus courte.",
                "The ball cannot be simulated accurately: take a gentler cost or a shorter time."
            ),
            Err(obstacle) => trace.obstacle = Some(obstacle),
        }
        if trace.obstacle.is_some() {
            break;
        }
    }
    let speeds = [norm([state[2], state[3]]), motion.top_speed];
    Ok(Run::new(cost, Method::Ball { friction, interval, speeds }, trace))
}

struct Motion {
    cost: Cost,
    friction: f64,
    top_speed: f64,
    /// Runge-Kutta steps left.
    budget: usize,
}

impl Motion {
    /// Halves the time step until two results agree. There is no state if they never do.
    fn advance(&mut self, state: State, duration: f64) -> std::result::Result<Option<State>, Obstacle> {
        let mut coarse = self.integrate(state, duration, 1);
        let mut substeps = 2;
        while let Some(left) = self.budget.checked_sub(substeps) {
            self.budget = left;
            let (fine, is_finest) = (self.integrate(state, duration, substeps), substeps == MAX_SUBSTEPS);
            match (coarse, fine) {
                // Across a corner the error shrinks slowly, hence the looser bound at the finest step.
                (Ok(a), Ok(b)) if self.agree(a, b, if is_finest { 1e-3 } else { 1e-7 }) => {
                    self.top_speed = self.top_speed.max(norm([b[2], b[3]]));
                    return self.rate(b).map(|_| Some(b));
                }
                (_, Err(Obstacle::Undefined)) | (Err(Obstacle::Undefined), _) if is_finest => {
                    return Err(Obstacle::Undefined);
                }
                _ if is_finest => break,
                _ => (coarse, substeps) = (fine, 2 * substeps),
            }
        }
        Ok(None)
    }

    /// Whether two states are the same, to within a share of the ball's own speed.
    fn agree(&self, a: State, b: State, share: f64) -> bool {
        let speed = self.top_speed.max(norm([b[2], b[3]]));
        (0..4).all(|i| (a[i] - b[i]).abs() <= share * speed + 64.0 * f64::EPSILON * b[i % 2].abs())
    }

    /// The classical fourth-order Runge-Kutta method.
    fn integrate(&mut self, mut state: State, duration: f64, substeps: usize) -> std::result::Result<State, Obstacle> {
        let dt = duration / substeps as f64;
        let after = |state: State, rate: State, time: f64| std::array::from_fn(|i| state[i] + time * rate[i]);
        for _ in 0..substeps {
            let k1 = self.rate(state)?;
            let k2 = self.rate(after(state, k1, dt / 2.0))?;
            let k3 = self.rate(after(state, k2, dt / 2.0))?;
            let k4 = self.rate(after(state, k3, dt))?;
            state = after(state, std::array::from_fn(|i| k1[i] + 2.0 * (k2[i] + k3[i]) + k4[i]), dt / 6.0);
        }
        Ok(state)
    }

    fn rate(&mut self, [x, y, vx, vy]: State) -> std::result::Result<State, Obstacle> {
        let (size, mut slope) = (self.cost.variables(), [0.0; 2]);
        match self.cost.measure(&[x, y][..size], &mut slope[..size]) {
            Ok(_) => {}
            // On a corner, the ball feels the mean of the slopes on either side.
            Err(Obstacle::Corner(_)) => {
                for (variable, slope) in slope.iter_mut().enumerate().take(size) {
                    let [forwards, backwards] =
                        [1.0, -1.0].map(|way| self.cost.along_axis(&[x, y][..size], variable, way).slope);
                    *slope = Some((forwards - backwards) / 2.0).filter(|mean| mean.is_finite()).unwrap_or(0.0);
                }
            }
            Err(obstacle) => return Err(obstacle),
        }
        Ok([vx, vy, -slope[0] - self.friction * vx, -slope[1] - self.friction * vy])
    }
}
