//! Short names for texts that stay the same in every release, since notes and saved drafts hold them.

use sha2::{Digest, Sha256};

/// `length` lower-case letters and digits, 32 at most.
pub fn fingerprint(text: &str, length: usize) -> String {
    const ALPHABET: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
    Sha256::digest(text).iter().take(length).map(|byte| char::from(ALPHABET[usize::from(byte % 32)])).collect()
}
