//! The limit on what a workbook may unpack to, which guards against zip bombs.

/// What a cell costs in memory, beyond its text.
pub(super) const CELL_BYTES: u64 = 50;

pub(super) type Error = Box<dyn std::error::Error>;

pub(super) struct SizeLimit {
    pub bytes_left: u64,
}

impl SizeLimit {
    pub fn new() -> Self {
        Self { bytes_left: 50 << 20 }
    }

    pub fn spend(&mut self, bytes: u64) -> Result<(), Error> {
        let left = self.bytes_left.checked_sub(bytes);
        self.bytes_left = left.ok_or("it unpacks to more than the limit of 50 MB")?;
        Ok(())
    }
}
