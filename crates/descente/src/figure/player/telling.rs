//! The few frames that stand for a player in print.

use super::{Mode, Reel};
use crate::Result;
use crate::figure::layout::Layout;
use crate::figure::medium::{Drawing, Medium};
use crate::figure::scene::Scene;
use std::cmp::Reverse;
use std::collections::BTreeMap;

impl Reel {
    /// A few frames on the same axes, each with its setting as a sentence.
    pub fn telling(&self) -> Result<Vec<(String, Scene, Drawing)>> {
        let scenes = self.scenes()?;
        let most = if scenes[0].panels.len() > 3 { 3 } else { 4 };
        let mut frames = match self.mode {
            _ if scenes.len() <= most => (0..scenes.len()).collect(),
            Mode::Sliders => self.spread(self.one_of_each_kind(&scenes, most), most),
            _ => self.spread(moments(scenes.len() - 1, most), most),
        };
        frames.sort_unstable();

        let fitted = Medium::Paper.fit(&Vec::from_iter(frames.iter().map(|&frame| scenes[frame])), 0);
        let fitted = Vec::from_iter(&fitted);
        let mut layout = Layout::new(&fitted);
        let printed = |(rank, frame): (usize, usize)| {
            let setting = if self.controls[0].is_clock { String::new() } else { self.setting(frame) + "." };
            (setting, layout.as_shown(rank), Drawing::of(&mut layout, rank))
        };
        Ok(frames.into_iter().enumerate().map(printed).collect())
    }

    /// A frame for each of the commonest things that the readouts say, or else the captions, numbers aside.
    fn one_of_each_kind(&self, scenes: &[&Scene], most: usize) -> Vec<usize> {
        let kinds = |words: fn(&Scene) -> String| {
            let mut kinds = BTreeMap::<String, Vec<usize>>::new();
            for (frame, scene) in scenes.iter().enumerate() {
                kinds.entry(words(scene).replace(|c: char| !c.is_alphabetic(), "")).or_default().push(frame);
            }
            Vec::from_iter(kinds.into_values())
        };
        let by_readouts = kinds(|scene| scene.readouts.iter().map(|(_, value)| value.as_str()).collect());
        let mut kinds = if by_readouts.len() > 1 { by_readouts } else { kinds(|scene| scene.caption.clone()) };
        // A kind that holds at one end only, such as a rate of 0, tells the least.
        kinds.sort_by_key(|frames| (Reverse(frames.len()), frames[0] == 0, frames[0]));
        let typical = |frames: &Vec<usize>| match self.still {
            chosen @ 1.. if frames.contains(&chosen) => chosen,
            _ => frames[frames.len() / 2],
        };
        kinds.iter().take(most).map(typical).collect()
    }

    /// Adds to `frames` those whose settings are furthest from them, until there are `most`.
    fn spread(&self, mut frames: Vec<usize>, most: usize) -> Vec<usize> {
        let gap = |a: usize, b: usize| {
            let picks = self.picks(a).into_iter().zip(self.picks(b)).zip(&self.controls);
            picks.map(|((a, b), control)| a.abs_diff(b) * self.frames.len() / control.values.len()).sum::<usize>()
        };
        while frames.len() < most {
            let room = |frame: &usize| frames.iter().map(|&taken| gap(*frame, taken)).min();
            frames.extend((0..self.frames.len()).max_by_key(room));
        }
        frames
    }
}

/// Frames up to the `last`, closer together at first, where a descent moves most.
fn moments(last: usize, most: usize) -> Vec<usize> {
    let mut frames: Vec<usize> = (1..=most).map(|rank| last * rank.pow(3) / most.pow(3)).collect();
    frames.dedup();
    frames
}
