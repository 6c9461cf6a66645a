//! Puts messages in the order of their times, where an export lists the newest first, or sorts them by ids or by speakers.

use super::segment::Segment;
use debrief_text::Order;

/// In milliseconds. Voices that overlap are logged a little out of order, and are left so.
const OVERLAP: i64 = 10 * 60_000;

pub fn restore(segments: &mut Vec<Segment>) {
    let is_dated = segments.iter().all(|segment| segment.stamp.is_some_and(|stamp| stamp.day.is_some()));
    let moments = |month_first| {
        let moment = |segment: &Segment| {
            let stamp = segment.stamp.filter(|_| !segment.opens_session)?;
            let day = stamp.day.filter(|_| is_dated).map_or(0, |day| day.number(month_first));
            Some(day * 86_400_000 + i64::from(stamp.time.millis))
        };
        segments.iter().map(moment).collect::<Option<Vec<i64>>>()
    };
    let steps =
        |moments: &[i64], counts: fn(i64) -> bool| moments.windows(2).filter(|at| counts(at[1] - at[0])).count();
    let directions = |moments: &[i64]| (steps(moments, |step| step > 0), steps(moments, |step| step < 0));
    // `3/4/2025` is read the way that leaves the log most orderly.
    let disorder = |moments: &Vec<i64>| {
        let (forward, back) = directions(moments);
        (forward.min(back), back)
    };
    let Some(moments) = [false, true].into_iter().filter_map(moments).min_by_key(disorder) else { return };

    let (forward, back) = directions(&moments);
    let is_reversed = forward == 0 && back >= if is_dated { 1 } else { 3 };
    let is_shuffled = is_dated && back >= 2 && (back * 4 > forward || steps(&moments, |step| step < -OVERLAP) >= 2);
    if is_reversed || is_shuffled || back > 0 && forward > back && are_cues_by_speaker(segments) {
        let mut timed: Vec<(i64, Segment)> = moments.into_iter().zip(std::mem::take(segments)).collect();
        // Messages of the same minute are the wrong way round too.
        if back > forward * 2 {
            timed.reverse();
        }
        timed.order_by_key(|&(moment, _)| moment);
        segments.extend(timed.into_iter().map(|(_, segment)| segment));
    }
}

/// All that one voice or channel said, then all of the next.
fn are_cues_by_speaker(segments: &[Segment]) -> bool {
    let start = |segment: &Segment| segment.stamp.filter(|it| !it.time.to_the_minute).map(|stamp| stamp.time.millis);
    let mut seen = hashbrown::HashSet::new();
    segments.chunk_by(|one, next| one.speaker == next.speaker).all(|run| {
        run[0].speaker.is_some()
            && seen.insert(&run[0].speaker)
            && start(&run[0]).is_some()
            && run.is_sorted_by_key(start)
    })
}
