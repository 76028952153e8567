//! Writes game files, on `toml_edit`.
//!
//! `diff` finds the keys that differ between two games, and `document` writes keys into TOML text.
//! `editor` uses them to change a designer's file, and `patch` to write a new one.

mod diff;
mod document;
mod editor;
mod patch;
mod style;

pub use editor::{TomlEditor, cleared_value};
pub use patch::Patch;
