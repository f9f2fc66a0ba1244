//! The names that tables go by.

use core::fmt;

const MAX_LEN: usize = 60;

/// The rule for names, as error messages give it.
pub(crate) const RULE: &str = "1 to 60 ASCII letters, digits, `_`, `-` or `.`";

/// A table's name: 1 to 60 ASCII letters, digits, `_`, `-` or `.`.
///
/// It is stored inline, so that an error can carry one without an allocator or a lifetime.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Name {
    bytes: [u8; MAX_LEN],
    len: u8,
}

impl Name {
    pub(crate) fn new(text: &[u8]) -> Option<Self> {
        let is_allowed = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-.".contains(byte);
        if text.is_empty() || text.len() > MAX_LEN || !text.iter().all(is_allowed) {
            return None;
        }
        let bytes = core::array::from_fn(|at| text.get(at).copied().unwrap_or(0));
        Some(Self { bytes, len: text.len() as u8 })
    }

    /// The name as text.
    #[must_use]
    pub fn as_str(&self) -> &str {
        let text = self.bytes.get(..self.len.into()).unwrap_or_default();
        core::str::from_utf8(text).unwrap_or_default()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
