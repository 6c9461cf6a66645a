//! Reading and splicing Markdown notes. Every byte outside a change stays.
