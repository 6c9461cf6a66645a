//! Converts what an earlier release stored, a file for each form. The rest of the code knows only today's.

pub mod footnoted;
pub mod generated;
pub mod item_ids;
pub mod off_record;
