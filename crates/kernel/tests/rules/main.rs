//! Every rule of both games, with scripted dice. A test fails if the rules ask for another roll
//! than the script's next, or leave one over.

mod runegun;
mod scenario;
mod vessel;
