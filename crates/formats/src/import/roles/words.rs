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
    Checkpoint,
    Hazard,
    Ladder,
    Spring,
    OneWay,
    /// The player can stand on it, and get through it.
    Breakable,
    /// One-way in some games and solid in others.
    Platform,
    /// Said in so many words to collide.
    Collision,
    /// Made of something that is usually solid.
    Ground,
    Goal,
    Player,
    Start,
    /// It spawns something, but may not spawn the player. No word means this alone.
    Spawner,
    /// A goal, if the level has no other.
    Flag,
    Teleport,
    Door,
    Pickup,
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

    /// Whether it says outright that the thing is not there to be stood on.
    pub fn is_no_terrain(self) -> bool {
        self <= Self::Art || (Self::Spawner..=Self::Pickup).contains(&self)
    }

    pub fn can_move(self) -> bool {
        (Self::Hazard..=Self::Ground).contains(&self)
    }

    pub fn can_be_locked(self) -> bool {
        matches!(self, Self::Door | Self::Collision | Self::Ground)
    }

    /// Whether it marks a place that matters to the player.
    pub fn is_a_landmark(self) -> bool {
        matches!(self, Self::Checkpoint | Self::Goal | Self::Player | Self::Start)
    }
}

/// Words that stand side by side in a name also match as one, and a plural matches its singular.
const TABLE: &[(Meaning, &str)] = &[
    (Meaning::Passable, "nonsolid notsolid nocollision nocollide noncolliding noncollidable passable none"),
    (Meaning::Other, "enemy enemies monster mob boss npc camera patrol waypoint water trapdoor"),
    (
        Meaning::Art,
        "background bg backdrop back decor decoration decorative deco detail scenery shadow parallax sky \
         overlay art",
    ),
    (
        Meaning::Hazard,
        "hazard spike lava acid saw trap kill killer killing instakill killzone killbox killfloor killplane \
         death deadzone deathzone deathfloor deathplane deadly lethal fatal damage hurt danger",
    ),
    (Meaning::Checkpoint, "respawn checkpoint savepoint"),
    (Meaning::Ladder, "ladder climb climbable"),
    (Meaning::Spring, "spring springboard trampoline bouncer bouncy bouncepad jumppad launchpad"),
    (
        Meaning::OneWay,
        "oneway semisolid unisolid jumpthrough jumpthru passthrough dropthrough fallthrough toponly",
    ),
    (Meaning::Breakable, "breakable destructible destructable"),
    (Meaning::Platform, "platform movingplatform elevator"),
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
    (Meaning::Flag, "flag flagpole"),
    (Meaning::Teleport, "teleport teleporter portal warp"),
    (Meaning::Door, "door doorway gate"),
    (
        Meaning::Pickup,
        "coin item pickup collectible collectable consumable loot powerup key keycard gem diamond jewel \
         treasure star heart fruit potion token",
    ),
    (Meaning::Main, "main level world map gameplay midground"),
    (Meaning::Front, "foreground fg front"),
];

/// Words that add nothing to a goal or a spawn, as in "level exit zone".
const FILLERS: &str = "point pos position location marker zone area region trigger tile layer object entity \
                       line pole game stage room next complete the of is at initial default one two \
                       left right top bottom north south east west";

/// Words that make a label a condition or a sign, and not the place itself.
const ASIDES: &[&str] =
    &["require", "required", "need", "if", "on", "after", "unlock", "sign", "arrow", "text", "dead"];

/// Properties whose value says what sort of thing their owner is.
const SORTS: &[&str] = &["type", "kind", "class", "tag", "role", "category", "behavior", "behaviour"];

/// Members of a property that say whether it applies.
const SWITCHES: &[&str] = &["enabled", "enable", "active", "on"];

static MEANINGS: LazyLock<FxHashMap<&str, Meaning>> = LazyLock::new(|| {
    TABLE.iter().flat_map(|&(meaning, words)| words.split(' ').map(move |word| (word, meaning))).collect()
});

/// Splits at capitals, digits and punctuation.
pub(in crate::import) fn words(name: &str) -> Vec<String> {
    let snake = clipped(name).to_snake_case();
    snake.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

pub(super) fn meaning(name: &str) -> Option<Meaning> {
    let words = words(name);
    let pairs = words.windows(2).map(<[String]>::concat);
    let mut found: Vec<Meaning> =
        pairs.chain(words.iter().cloned()).filter_map(|word| look_up(&word)).collect();
    // "Background collision" does collide.
    if found.contains(&Meaning::Collision) {
        found.retain(|&meaning| meaning != Meaning::Art);
    }
    let head = look_up(words.last()?);
    match found.iter().copied().min()? {
        // The last word says what a thing is: an "exit key" is a key, and a "key door" a door.
        first if first > Meaning::Art && head == Some(Meaning::Pickup) => head,
        Meaning::Start if found.contains(&Meaning::Pickup) => Some(Meaning::Pickup),
        first @ (Meaning::Goal | Meaning::Player | Meaning::Start | Meaning::Flag) => {
            as_a_place(first, head, &words)
        }
        first => Some(first),
    }
}

fn look_up(word: &str) -> Option<Meaning> {
    MEANINGS.get(word).or_else(|| MEANINGS.get(word.strip_suffix('s')?)).copied()
}

/// A word for a goal or a spawn is taken as such only if the rest of its label agrees.
fn as_a_place(meaning: Meaning, head: Option<Meaning>, words: &[String]) -> Option<Meaning> {
    match meaning {
        _ if words.iter().all(|word| is_neutral(word)) => Some(meaning),
        _ if has_word(words, ASIDES) => None,
        Meaning::Player if head == Some(Meaning::Player) => head,
        Meaning::Player | Meaning::Start => Some(Meaning::Spawner),
        // Ropes and bridges have ends too.
        _ if has_word(words, &["end"]) => None,
        _ => Some(Meaning::Flag),
    }
}

/// Whether `word` could be in the label of a goal or a spawn without making it that of something else.
pub(super) fn is_neutral(word: &str) -> bool {
    let is_filler = |word: &str| FILLERS.split(' ').any(|filler| filler == word);
    let is_of_a_place =
        |meaning| (Meaning::Goal..=Meaning::Door).contains(&meaning) || meaning == Meaning::Main;
    word.len() == 1
        || is_filler(word)
        || word.strip_suffix('s').is_some_and(is_filler)
        || look_up(word).is_some_and(is_of_a_place)
}

/// Whether one of `words`, or its singular, is `wanted`.
pub(super) fn has_word(words: &[String], wanted: &[&str]) -> bool {
    let is_wanted = |word: &str| wanted.contains(&word);
    words.iter().any(|word| is_wanted(word) || word.strip_suffix('s').is_some_and(is_wanted))
}

pub(in crate::import) fn is_a_key(name: &str) -> bool {
    has_word(&words(name), &["key", "keycard"])
}

pub(super) fn names_a_sort(property: &str) -> bool {
    words(property).last_chunk::<1>().is_some_and(|last| has_word(last, SORTS))
}

/// Whether a `member` of the property called `owner` stands for the whole of it, as "solid" does in "collision".
pub(super) fn names_a_switch(member: &str, owner: &str) -> bool {
    let mut words = words(member);
    words.retain(|word| word != "is");
    let [word] = &words[..] else { return false };
    SWITCHES.contains(&&**word) || meaning(word).is_some_and(|own| Some(own) == meaning(owner))
}
