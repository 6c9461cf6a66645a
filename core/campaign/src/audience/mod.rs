//! Who may see a text. Notes and transcripts are the GM's until this module has taken out what is private or off the
//! record: a [`Source`] gives only a [`Cleared`] transcript, and what leaves the GM is [`Public`].

pub mod calls;
mod cleared;
mod mark;
mod private_spans;
mod public;
mod remembered;
mod scrub;
mod source;
mod standing;
mod words;

pub use cleared::{Cleared, OffRecord, Span, unread_notice};
pub use public::{Public, Steering};
pub use source::Source;
pub use standing::Standing;
