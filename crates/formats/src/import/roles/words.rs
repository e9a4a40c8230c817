//! The table of rules: what the words in a name say about a thing.

use std::sync::LazyLock;

use heck::ToSnakeCase;
use rustc_hash::FxHashMap;

use crate::import::map::clipped;

/// What a name says. Where its words disagree, the earliest of these wins: "enemy spawn" is no spawn,
/// "ground decoration" is art, and "player death zone" is a hazard.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Meaning {
    /// Said in so many words not to collide.
    Passable,
    /// Something that Hangtime has no part for.
    Other,
    Art,
    Hazard,
    Ladder,
    Spring,
    OneWay,
    /// One-way in some games and solid in others.
    Platform,
    /// Said in so many words to collide.
    Collision,
    /// Made of something that is usually solid.
    Ground,
    Goal,
    Player,
    Start,
    /// The layer that the game is played on.
    Main,
    /// The layer that the game is played on, or else scenery in front of it.
    Front,
}

impl Meaning {
    /// Whether it is enough to give a role, or to rule one out.
    pub fn is_telling(self) -> bool {
        self < Self::Main
    }
}

/// Words that stand side by side in a name also match as one, and a plural matches its singular.
const TABLE: &[(Meaning, &str)] = &[
    (Meaning::Passable, "nonsolid notsolid nocollision nocollide noncolliding noncollidable passable none"),
    (
        Meaning::Other,
        "respawn checkpoint enemy enemies monster mob boss npc coin item pickup collectible collectable \
         camera patrol waypoint water",
    ),
    (
        Meaning::Art,
        "background bg backdrop back decor decoration decorative deco detail scenery shadow parallax sky \
         overlay art",
    ),
    (
        Meaning::Hazard,
        "hazard spike lava acid saw trap kill killer killing instakill killzone killbox killfloor killplane \
         death deathzone deathfloor deathplane deadly lethal fatal damage hurt danger",
    ),
    (Meaning::Ladder, "ladder climb climbable"),
    (Meaning::Spring, "spring springboard trampoline bouncepad jumppad"),
    (
        Meaning::OneWay,
        "oneway semisolid unisolid jumpthrough jumpthru passthrough dropthrough fallthrough toponly",
    ),
    (Meaning::Platform, "platform"),
    (
        Meaning::Collision,
        "solid collision collide collider collidable colliding blocked blocking blocker impassable",
    ),
    (
        Meaning::Ground,
        "ground floor wall ceiling terrain geometry block obstacle bounds boundary boundaries slope ramp \
         static dirt earth stone rock brick metal wood sand ice",
    ),
    (Meaning::Goal, "goal exit finish win end victory levelcomplete nextlevel"),
    (Meaning::Player, "player hero"),
    (Meaning::Start, "spawn spawnpoint start startpoint entrance"),
    (Meaning::Main, "main level world map gameplay midground"),
    (Meaning::Front, "foreground fg front"),
];

/// Properties whose value says what sort of thing their owner is.
const SORTS: &[&str] = &["type", "kind", "class", "tag", "role", "category", "behavior", "behaviour"];

/// Members of a property that say whether it applies.
const SWITCHES: &[&str] = &["enabled", "enable", "active", "on"];

static MEANINGS: LazyLock<FxHashMap<&str, Meaning>> = LazyLock::new(|| {
    TABLE.iter().flat_map(|&(meaning, words)| words.split(' ').map(move |word| (word, meaning))).collect()
});

/// Splits at capitals, digits and punctuation.
pub(super) fn words(name: &str) -> Vec<String> {
    let snake = clipped(name).to_snake_case();
    snake.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

pub(super) fn meaning(name: &str) -> Option<Meaning> {
    let words = words(name);
    let pairs = words.windows(2).map(<[String]>::concat);
    let look_up =
        |word: String| MEANINGS.get(&*word).or_else(|| MEANINGS.get(word.strip_suffix('s')?)).copied();
    let mut found: Vec<Meaning> = pairs.chain(words.iter().cloned()).filter_map(look_up).collect();
    // "Background collision" does collide.
    if found.contains(&Meaning::Collision) {
        found.retain(|&meaning| meaning != Meaning::Art);
    }
    found.into_iter().min()
}

pub(super) fn names_a_sort(property: &str) -> bool {
    let is_sort = |word: &str| SORTS.contains(&word);
    words(property).last().is_some_and(|last| is_sort(last) || last.strip_suffix('s').is_some_and(is_sort))
}

/// Whether a `member` of the property called `owner` stands for the whole of it, as "solid" does in "collision".
pub(super) fn names_a_switch(member: &str, owner: &str) -> bool {
    let mut words = words(member);
    words.retain(|word| word != "is");
    let [word] = &words[..] else { return false };
    SWITCHES.contains(&&**word) || meaning(word).is_some_and(|own| Some(own) == meaning(owner))
}
