//! The secrets that open a game or a board: drawing one, and comparing one.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use sha2::{Digest, Sha256};
use subtle::{Choice, ConstantTimeEq};

const TOKEN_BYTES: usize = 24;

pub fn random_token() -> String {
    BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; TOKEN_BYTES]>())
}

/// Hashes have one length, so comparing them takes the same time for every guess.
pub fn is_one_of(token: &[u8], secrets: &[String]) -> bool {
    let hash = Sha256::digest(token);
    let mut is_known = Choice::from(0);
    for secret in secrets {
        is_known |= Sha256::digest(secret)[..].ct_eq(&hash);
    }
    is_known.into()
}
