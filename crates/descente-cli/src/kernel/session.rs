//! One notebook's cells: each is checked, compiled by the engine, and run by the runner.

use super::engine::stand_in::Report;
use super::engine::{Engine, Link, Next, Reply};
use super::language::{self, tr};
use super::mistakes::{self, DependencyCache, Explanation, Rustc, Surroundings};
use super::outputs::Outputs;
use super::runner::Runner;
use super::source::{self, Source};
use super::workspace::Workspace;
use super::{Halt, impls, inference};
use crate::notebook::{self, Notebook};
use serde::Serialize;
use serde_json::{Value, json};
use std::cell::LazyCell;
use std::env;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// After Stop, the time that the engine gets to finish compiling before it is replaced.
const GRACE: Duration = Duration::from_secs(1);
/// The time that the engine gets to answer Tab or Shift-Tab.
const PATIENCE: Duration = Duration::from_secs(20);

pub struct Session {
    engine: Engine,
    runner: Runner,
    dependencies: DependencyCache,
    /// Whether the engine was told to optimise the previous cell.
    has_optimised: bool,
}

/// The seconds that a cell spent outside the front, for the benchmark.
#[derive(Default, Serialize)]
pub struct Times {
    compiling: f64,
    running: f64,
}

impl Session {
    pub fn new(workspace: Arc<Workspace>) -> Self {
        let engine = Engine::start();
        // In a second sitting, the cell that chooses the language has not run either.
        let language = saved_notebook().map(|notebook| notebook.language()).filter(|code| *code == "en");
        let language = language.map_or_else(|| env::var(language::VARIABLE).unwrap_or_default(), str::to_owned);
        language::choose(&language);
        Self {
            engine,
            runner: Runner::new(workspace, language),
            dependencies: DependencyCache::default(),
            has_optimised: false,
        }
    }

    pub fn execute(&mut self, code: &str, outputs: &mut Outputs) -> Times {
        if notebook::chooses_english(code) {
            language::choose("en");
        }
        let mut times = Times::default();
        let mut outcome = if self.engine.replace_if(Link::is_dead) {
            Err(Halt::EngineCrashed)
        } else {
            self.attempt(code, outputs, &mut times)
        };
        if matches!(outcome, Err(Halt::EngineCrashed)) && times.running == 0.0 {
            self.engine.replace_if(Link::is_busy);
            outputs.notice(&tr!(
                "Le moteur de Rust s’est arrêté et a été relancé : vos variables sont intactes.",
                "Rust's engine stopped and has been started again: your variables are intact."
            ));
            outcome = self.attempt(code, outputs, &mut times);
        }
        self.engine.replace_if(Link::is_busy);
        if let Err(halt) = outcome {
            if matches!(halt, Halt::Lost) {
                self.runner.clear();
                self.engine = Engine::start();
            }
            outputs.fail(&account(&halt), &[]);
        }
        times
    }

    fn attempt(&mut self, code: &str, outputs: &mut Outputs, times: &mut Times) -> Result<(), Halt> {
        if !source::is_within_limits(code) {
            let sentence = tr!(
                "Une cellule est limitée à 1 Mo et à 1 000 parenthèses imbriquées : mettez les données dans un fichier CSV.",
                "A cell is limited to 1 MB and to 1,000 nested brackets: put data in a CSV file."
            );
            outputs.fail(&sentence, &[]);
            return Ok(());
        }
        let source = Source::new(code);
        // evcxr would run some of these, and quietly drop a part of others.
        if mistakes::is_suspect(&source, &self.engine.list_cells()) && self.explain(&source, outputs)? {
            return Ok(());
        }
        let mut reply = self.compile_and_run(&source, outputs, times)?;
        reply.results.drain(..).for_each(|data| outputs.result(data));
        if let Some(error) = reply.errors.first()
            // Only the engine knows whether a command such as `:dep` is at fault.
            && (source.has_commands() || !self.explain(&source, outputs)?)
        {
            let link = self.engine.ready(&mut || outputs.tick(GRACE))?;
            let details =
                link.ask("execute_request", json!({ "code": ":last_error_json" }), &mut || outputs.tick(GRACE))?;
            Explanation::from_engine(error, &details.errors.concat()).show(outputs);
        }
        Ok(())
    }

    /// A student's rule runs on each of the network's parameters at each step, so its cell is optimised, unless
    /// they have chosen a level themselves.
    fn choose_optimisation(&mut self, source: &Source, outputs: &mut Outputs) -> Result<(), Halt> {
        let cells = || self.engine.history.iter().map(|(code, _)| code).chain([&source.text]);
        let is_wanted = inference::writes_a_rule(source) && !cells().any(|code| code.contains(":opt"));
        if is_wanted || self.has_optimised {
            let link = self.engine.ready(&mut || outputs.tick(Duration::ZERO))?;
            let code = if is_wanted { ":opt 2" } else { ":opt 0" };
            link.ask("execute_request", json!({ "code": code }), &mut || outputs.tick(GRACE))?;
            self.has_optimised = is_wanted;
        }
        Ok(())
    }

    fn compile_and_run(&mut self, source: &Source, outputs: &mut Outputs, times: &mut Times) -> Result<Reply, Halt> {
        self.choose_optimisation(source, outputs)?;
        let spelt_out = inference::spelt_out(source, self.engine.history.iter().map(|(code, _)| code.as_str()));
        let code = impls::anchored(spelt_out.as_ref().unwrap_or(source));
        let link = self.engine.ready(&mut || outputs.tick(Duration::ZERO))?;
        let mut reports = Vec::new();
        let mut began = Instant::now();
        link.send("execute_request", json!({ "code": code, "allow_stdin": true }));
        let outcome = loop {
            let next = link.next(&mut || outputs.tick(GRACE));
            let cell = match next {
                Ok(Next::Run(cell)) => cell,
                Ok(Next::Reply(reply)) => break Ok(reply),
                Err(halt) => break Err(halt),
            };
            times.compiling += std::mem::replace(&mut began, Instant::now()).elapsed().as_secs_f64();
            let run = outputs
                .tick(Duration::ZERO)
                .and_then(|()| self.runner.run(cell, &link.about.libraries, outputs, &|| link.is_dead()));
            times.running += std::mem::replace(&mut began, Instant::now()).elapsed().as_secs_f64();
            match run {
                Ok(markers) => {
                    let report = Report::Ran(markers);
                    link.resume(&report);
                    reports.push(report);
                }
                Err(halt) => {
                    link.resume(&Report::Undone);
                    let deadline = Instant::now() + PATIENCE;
                    link.next(&mut || within(deadline)).ok();
                    return Err(halt);
                }
            }
        };
        if !reports.is_empty() || outcome.as_ref().is_ok_and(|reply| reply.errors.is_empty()) {
            self.engine.remember(source::without_shell_commands(&code), reports);
        }
        outcome
    }

    /// Shows what is wrong with a cell, if anything is found.
    fn explain(&mut self, source: &Source, outputs: &mut Outputs) -> Result<bool, Halt> {
        let link = self.engine.ready(&mut || outputs.tick(Duration::ZERO))?;
        // To look a name up, evcxr writes a file with all that earlier cells have defined.
        link.ask("inspect_request", json!({ "code": "0", "cursor_pos": 1 }), &mut || outputs.tick(GRACE))?;
        // Without its dependencies rustc cannot check the cell, and the engine's own error is shown.
        let dependency_flags = self.dependencies.get_flags(&link.about).unwrap_or_default();
        let rustc = Rustc::new(&link.about, dependency_flags)?;
        let cells: LazyCell<_> =
            LazyCell::new(|| saved_notebook().map(|notebook| notebook.code().collect()).unwrap_or_default());
        let ran = self.engine.list_cells();
        let explanation = mistakes::explain(source, &Surroundings { rustc, cells, ran });
        Ok(explanation.map(|explanation| explanation.show(outputs)).is_some())
    }

    /// The engine's reply to Tab or Shift-Tab, or `Null`. One that fails to give any is replaced.
    pub fn query(&mut self, kind: &str, content: Value) -> Value {
        let deadline = Instant::now() + PATIENCE;
        let watch = &mut || within(deadline);
        let reply = self.engine.ready(watch).and_then(|link| link.ask(kind, content, watch));
        self.engine.replace_if(Link::is_busy);
        reply.map_or(Value::Null, |reply| reply.content)
    }
}

fn within(deadline: Instant) -> Result<(), Halt> {
    if Instant::now() < deadline { Ok(()) } else { Err(Halt::EngineCrashed) }
}

/// The notebook as it was last saved, when Jupyter says which it is.
fn saved_notebook() -> Option<Notebook> {
    Notebook::read(Path::new(&env::var_os("JPY_SESSION_NAME")?)).ok()
}

fn account(halt: &Halt) -> String {
    let event = match halt {
        Halt::Stopped => tr!("Vous avez arrêté cette cellule", "You stopped this cell"),
        Halt::Exited => tr!("Cette cellule s’est arrêtée sur `exit`", "This cell stopped on `exit`"),
        Halt::Overflowed => tr!(
            "La pile a débordé, sans doute parce qu’une fonction s’appelle sans fin ou qu’un tableau est trop grand",
            "The stack overflowed, probably because a function calls itself without end or an array is too large"
        ),
        Halt::RunnerCrashed => tr!(
            "Cette cellule s’est arrêtée brutalement, peut-être faute de mémoire",
            "This cell crashed, perhaps for lack of memory"
        ),
        Halt::EngineCrashed => tr!(
            "Le moteur de Rust s’est arrêté pendant cette cellule et a été relancé",
            "Rust's engine stopped during this cell and has been started again"
        ),
        Halt::Lost => {
            let menu = mistakes::run_above();
            return tr!(
                "Le noyau s’est arrêté et vos variables n’ont pas pu être recalculées : choisissez {menu}.",
                "The kernel stopped and your variables could not be worked out again: choose {menu}."
            );
        }
        Halt::Unavailable(reason) => {
            return tr!("Le noyau ne peut pas travailler : {reason}", "The kernel cannot work: {reason}");
        }
    };
    tr!(
        "{event} ; les variables des cellules précédentes sont intactes.",
        "{event}; the variables of earlier cells are intact."
    )
}
