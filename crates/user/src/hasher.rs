//! Argon2id, one hash at a time and always in the same memory.
//!
//! A hash takes 19 MB and a core, so a flood of logins must queue. Left to allocate that each time, the allocator holds
//! on to hundreds of megabytes.

use anyhow::{Context, Result};
use argon2::password_hash::phc::{Output, PasswordHash, Salt};
use argon2::{Algorithm, Argon2, Block, Params, Version};
use tokio::sync::Mutex;

static HASHER: Mutex<Hasher> = Mutex::const_new(Hasher { memory: Vec::new() });

pub struct Hasher {
    memory: Vec<Block>,
}

pub async fn in_turn<T: Send + 'static>(work: impl FnOnce(&mut Hasher) -> Result<T> + Send + 'static) -> Result<T> {
    let mut hasher = HASHER.lock().await;
    tokio::task::spawn_blocking(move || work(&mut hasher)).await.context("the hasher stopped")?
}

impl Hasher {
    /// As a PHC string.
    pub fn hash(&mut self, password: &[u8]) -> Result<String> {
        let (params, salt) = (Params::default(), Salt::new(&rand::random::<[u8; 16]>())?);
        let hash = PasswordHash {
            algorithm: Algorithm::default().ident(),
            version: Some(Version::default().into()),
            params: (&params).try_into()?,
            hash: Some(self.digest(params, password, &salt)?),
            salt: Some(salt),
        };
        Ok(hash.to_string())
    }

    pub fn verify(&mut self, password: &[u8], hash: &PasswordHash) -> Result<bool> {
        let salt = hash.salt.as_ref().context("a password's hash has no salt")?;
        // `Output` compares in constant time.
        Ok(Some(self.digest(hash.try_into()?, password, salt)?) == hash.hash)
    }

    fn digest(&mut self, params: Params, password: &[u8], salt: &[u8]) -> Result<Output> {
        let mut digest = [0; Params::DEFAULT_OUTPUT_LEN];
        self.memory.resize(params.block_count(), Block::default());
        Argon2::from(params).hash_password_into_with_memory(password, salt, &mut digest, &mut self.memory)?;
        Ok(Output::new(&digest)?)
    }
}

#[cfg(test)]
mod tests {
    use argon2::{PasswordHasher, PasswordVerifier};

    use super::*;

    #[test]
    fn it_agrees_with_the_library_in_memory_that_was_used_before() {
        let mut hasher = Hasher { memory: Vec::new() };
        let theirs = Argon2::default().hash_password(b"right").unwrap();
        assert_eq!([b"wrong", b"right"].map(|password| hasher.verify(password, &theirs).unwrap()), [false, true]);
        let ours = PasswordHash::new(&hasher.hash(b"right").unwrap()).unwrap();
        assert!(Argon2::default().verify_password(b"right", &ours).is_ok());
    }
}
