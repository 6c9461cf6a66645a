//! What is worth finding again in a game or a chat: answers to questions, recall's units, and summaries of work.

pub mod ask;
pub mod units;
pub mod work_summary;
