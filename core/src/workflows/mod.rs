//! The workflows. Each is a [`crate::review::Job`] over the same plan, review and apply.

pub mod between;
pub mod debrief;
pub mod ironsworn;
pub mod progression;
pub mod recall;
pub mod setup;
pub mod tidy;
pub mod work_summary;
