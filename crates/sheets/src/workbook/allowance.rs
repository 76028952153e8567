//! The limit on what a workbook may unpack to.

/// What a cell costs in memory, beyond its text.
pub(super) const CELL_BYTES: u64 = 50;

pub(super) type Failure = Box<dyn std::error::Error>;

/// How many bytes are left.
pub(super) struct Allowance(pub u64);

impl Allowance {
    pub fn new() -> Self {
        Self(50 << 20)
    }

    pub fn spend(&mut self, bytes: u64) -> Result<(), Failure> {
        self.0 = self.0.checked_sub(bytes).ok_or("it unpacks to more than the limit of 50 MB")?;
        Ok(())
    }
}
