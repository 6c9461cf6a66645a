//! What is worth finding again in a game or a chat: recall's units, and summaries of work.

pub mod units;
pub mod work_summary;
