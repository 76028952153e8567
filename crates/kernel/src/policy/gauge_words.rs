//! The words by which a sentence refers to a gauge.

/// What kind of number a gauge is, and what to call it.
#[derive(Clone, Copy, Debug)]
pub enum GaugeWords<'a> {
    /// A noun that can follow "its", and the unit that follows a number of it.
    Amount(&'a str, &'a str),
    /// A noun that can follow "it has no".
    Count(&'a str),
    /// What can follow "it" when the gauge is 0, and when it is 1.
    Flag([&'a str; 2]),
}
