//! The crate's tests share one executable, so that it is linked once and all of them can run side by side.

/// Runs a study to its end. The arguments are the study, its runner, and then its own arguments.
macro_rules! run_study {
    ($study:path, $runner:expr $(, $argument:expr)* $(,)?) => {
        match $runner {
            runner => runner.block_on($study(runner $(, $argument)*)),
        }
    };
}

mod properties;
mod studies;
