//! Enduring harm and stress.

use debrief_text::problem::Result;

use super::dice::{ActionRoll, LOWEST_MOMENTUM, Outcome, Rules};
use super::rolls::{Dice, Rolled, against, change, known, momentum_change};
use super::state::{Meter, State};

pub struct Suffering {
    word: &'static str,
    meter: Meter,
    stat: &'static str,
    /// The debility that can be cleared.
    passing: &'static str,
    /// The one that stays, in Ironsworn and in Starforged.
    lasting: [&'static str; 2],
}

pub const HARM: Suffering = Suffering {
    word: "harm",
    meter: Meter::Health,
    stat: "iron",
    passing: "wounded",
    lasting: ["maimed", "permanently harmed"],
};
pub const STRESS: Suffering = Suffering {
    word: "stress",
    meter: Meter::Spirit,
    stat: "heart",
    passing: "shaken",
    lasting: ["corrupted", "traumatized"],
};

impl Suffering {
    /// What the meter cannot take comes out of momentum. Then the higher of meter and stat is rolled.
    pub fn endure(&self, state: &State, rules: Rules, dice: &Dice, amount: i32) -> Result<Rolled> {
        let meter = self.meter.word();
        let (before, momentum, stat) = (known(state, meter)?, known(state, "momentum")?, known(state, self.stat)?);
        let (after, spill) = ((before - amount).max(0), (amount - before).max(0));
        let [die, one, other] = dice.faces([6, 10, 10])?;
        let roll = ActionRoll { die, bonus: after.max(stat), momentum: (momentum - spill).max(LOWEST_MOMENTUM) };
        let outcome = Outcome::of(roll.score(), [one, other]);

        let mut fields = vec![format!("suffer_{} {meter}={before}→{after}", self.word)];
        fields.extend((spill > 0).then(|| format!("spill={spill}")));
        let mut details = vec![change(self.meter, before, after)];
        let mut choices = self.choices(rules, outcome, after);
        let result = if choices.is_empty() { format!("{meter} {after}") } else { "pending_choice".to_owned() };
        // Starforged leaves the cost of a miss to the player.
        let lost = spill + i32::from(outcome == Outcome::Miss && rules == Rules::Ironsworn);
        if lost > 0 {
            let (field, detail, setback) = momentum_change(state, momentum, -lost);
            fields.push(field);
            details.push(detail);
            choices.extend(setback);
        }
        fields.push(format!(
            "roll={} value={} dice={die},{one},{other}",
            outcome.words().replace(' ', "_"),
            roll.bonus
        ));
        Ok(Rolled {
            headline: against(roll.score(), [one, other]),
            choice: Some(choices.join(" ")).filter(|choice| !choice.is_empty()),
            ..Rolled::new(fields.join(" "), result, details.join(", "))
        })
    }

    /// `left` is what the meter has now.
    fn choices(&self, rules: Rules, outcome: Outcome, left: i32) -> Vec<String> {
        let (meter, passing, lasting) = (self.meter.word(), self.passing, self.lasting[rules as usize]);
        let choice = match (rules, outcome) {
            (Rules::Ironsworn, Outcome::StrongHit) if left == 0 => Some("Gain 1 momentum.".to_owned()),
            (Rules::Ironsworn, Outcome::StrongHit) => {
                Some(format!("Choose: gain 1 momentum, or trade 1 momentum for 1 {meter}."))
            }
            (Rules::Ironsworn, _) => None,
            (Rules::Starforged, Outcome::StrongHit) => {
                Some(format!("Choose: gain 1 momentum, or 1 {meter} unless {passing}."))
            }
            (Rules::Starforged, Outcome::WeakHit) => {
                Some(format!("Unless {passing}, you may trade 1 momentum for 1 {meter}."))
            }
            (Rules::Starforged, Outcome::Miss) => Some(format!("Choose: lose 1 more {meter}, or 2 momentum.")),
        };
        let is_down = outcome == Outcome::Miss && left == 0;
        let price =
            is_down.then(|| format!("At 0 {meter}, choose: mark {passing} or {lasting}, or roll on the move's table."));
        choice.into_iter().chain(price).collect()
    }
}
