//! The order in which a hunt tries its sources of inputs, and how long each may take.

use crate::base::rng::Rng;
use crate::model::Search;

/// Finding the limits may take this share of the whole hunt, and this share of what is left of it.
pub const LIMITS_SHARE: f64 = 0.33;
pub const LIMITS_SHARE_OF_REST: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InputSource {
    SmallestRequired,
    LargestRequired,
    Small,
    Extreme,
    Mutated,
    Recipes,
}

pub struct HuntStage {
    pub source: InputSource,
    /// How much of the time that is left it may take. It ends sooner if its source runs dry.
    pub share: f64,
    /// Whether it tries one input even if there is no time left.
    pub is_owed: bool,
}

impl InputSource {
    /// The random numbers for one of its inputs. A new key would change what a seed gives.
    pub fn rng(self, seed: u64, number: usize) -> Rng {
        let key = match self {
            Self::SmallestRequired | Self::LargestRequired => "hunt/required",
            Self::Small => "hunt/small",
            Self::Extreme => "hunt/extreme",
            Self::Mutated => "hunt/mutated",
            Self::Recipes => "hunt/recipes",
        };
        Rng::stream(seed, key, number as u64)
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::SmallestRequired => "the smallest tests",
            Self::LargestRequired => "the largest tests",
            Self::Small => "small inputs",
            Self::Extreme => "extreme inputs",
            Self::Mutated => "mutations of the slowest inputs",
            Self::Recipes => "inputs from recipes",
        }
    }
}

/// Small inputs get a short turn first, because they are cheap and find most mistakes. Then the
/// required tests take all the time that they need, since nothing may be concluded without them.
pub fn opening_stages(search: &dyn Search) -> Vec<HuntStage> {
    let mut stages = vec![stage(InputSource::SmallestRequired, 0.03)];
    // A failure on a stored test is worth more than one on an input that may be invalid.
    if !search.is_validity_inferred() {
        stages.push(stage(InputSource::Small, 0.05));
    }
    stages.extend([
        // However short the hunt, it tries one input of the largest kind that there is.
        HuntStage { is_owed: true, ..stage(InputSource::LargestRequired, 0.5) },
        // A few slow tests must not keep all the quick ones from their turn.
        stage(InputSource::SmallestRequired, 0.6),
        stage(InputSource::LargestRequired, 1.0),
    ]);
    stages
}

/// What follows once the limits have been looked for.
pub fn later_stages(search: &dyn Search, has_recipes: bool) -> Vec<HuntStage> {
    let first_large =
        |source, share| HuntStage { source, share, is_owed: search.required().is_empty() };
    let mut stages = if has_recipes {
        // Recipes make better extremes than anything but the problem's own generator, and can be named.
        let first = if search.has_generator() {
            first_large(InputSource::Extreme, 0.15)
        } else {
            first_large(InputSource::Recipes, 0.0)
        };
        vec![
            first,
            stage(InputSource::Recipes, 0.45),
            stage(InputSource::Small, 0.2),
            stage(InputSource::Recipes, 0.93),
        ]
    } else {
        vec![
            stage(InputSource::Small, 0.15),
            first_large(InputSource::Extreme, 0.3),
            stage(InputSource::Small, 0.25),
            stage(InputSource::Extreme, 0.3),
        ]
    };
    // The last one gets time only if there was nothing to mutate.
    stages.extend([stage(InputSource::Mutated, 1.0), stage(InputSource::Small, 1.0)]);
    stages
}

fn stage(source: InputSource, share: f64) -> HuntStage {
    HuntStage { source, share, is_owed: false }
}
