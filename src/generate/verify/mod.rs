//! Checks a packed table against the rules, without trusting the solver or the packer.

pub(crate) mod evidence;
pub(crate) mod stored;
#[cfg(test)]
mod tests;
pub(crate) mod values;
