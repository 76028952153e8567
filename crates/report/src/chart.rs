//! The data of each kind of chart.

use crate::{Cell, Measurement, Table, Unit};

/// A square grid of values, with each side against each.
#[derive(Clone, Debug)]
pub struct HeatMap {
    /// The labels of the rows, which are also those of the columns.
    pub sides: Vec<String>,
    /// The values, row by row.
    pub cells: Vec<Measurement>,
    /// Rates are coloured by their distance from even, and anything else by its size.
    pub unit: Unit,
}

impl HeatMap {
    /// Returns the grid as a plain table.
    pub fn table(&self) -> Table {
        let mut table =
            Table::new("grid", ["a"].into_iter().chain(self.sides.iter().map(String::as_str)));
        for (side, cells) in self.rows() {
            table.rows.push(
                [Cell::text(side)]
                    .into_iter()
                    .chain(cells.iter().map(|cell| Cell::Number(cell.value, self.unit)))
                    .collect(),
            );
        }
        table
    }

    /// Returns each side's mean against the others, the highest first. Their duels are independent,
    /// so the intervals' margins add in quadrature.
    pub(crate) fn ranking(&self) -> Vec<(&String, Measurement)> {
        let means = self.rows().enumerate().map(|(own, (side, cells))| {
            let others = || {
                cells.iter().enumerate().filter(|(index, _)| *index != own).map(|(_, cell)| cell)
            };
            let count = others().count() as f64;
            let margin = |end: fn(&Measurement) -> f64| {
                others().map(|cell| (end(cell) - cell.value).powi(2)).sum::<f64>().sqrt() / count
            };
            let value = others().map(|cell| cell.value).sum::<f64>() / count;
            (
                side,
                Measurement {
                    value,
                    low: value - margin(|cell| cell.low),
                    high: value + margin(|cell| cell.high),
                },
            )
        });
        let mut ranking: Vec<_> = means.collect();
        ranking.sort_by(|one, other| other.1.value.total_cmp(&one.1.value));
        ranking
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = (&String, &[Measurement])> {
        self.sides.iter().zip(self.cells.chunks(self.sides.len().max(1)))
    }
}

/// One bar of a histogram.
#[derive(Clone, Debug)]
pub struct Bar {
    /// What the bar counts.
    pub label: String,
    /// The bar's share of the whole.
    pub share: f64,
}

/// One row of a [`DotPlot`].
#[derive(Clone, Debug)]
pub struct Dot {
    /// What the row measures.
    pub label: String,
    /// The value, with its interval.
    pub measurement: Measurement,
    /// A second value to compare it with.
    pub mark: Option<f64>,
}

/// Values with their intervals, on one axis.
#[derive(Clone, Debug)]
pub struct DotPlot {
    /// The rows, from top to bottom.
    pub dots: Vec<Dot>,
    /// Amounts go on a logarithmic axis, and changes on a linear one that includes 0.
    pub unit: Unit,
    /// The legend's name for the dots.
    pub dot_name: &'static str,
    /// The legend's name for the marks. It is empty if there are none.
    pub mark_name: &'static str,
}

/// A rate at each of some values of a key.
#[derive(Clone, Debug)]
pub struct LineChart {
    /// What the rate is.
    pub title: String,
    /// One point for each value.
    pub points: Vec<Point>,
    /// The number that each value stands for, if all lie on one scale.
    pub numbers: Option<Vec<f64>>,
    /// The rate at which a horizontal reference line is drawn.
    pub reference: f64,
}

/// One point of a [`LineChart`].
#[derive(Clone, Debug)]
pub struct Point {
    /// The value of the key.
    pub label: String,
    /// The rate at that value.
    pub rate: Measurement,
    /// Anything more to say of the point.
    pub detail: String,
}

/// A row of small line charts that share their horizontal axis.
#[derive(Clone, Debug)]
pub struct SmallMultiples {
    /// What the values and the reference lines are.
    pub title: String,
    /// The labels of the horizontal axis, from left to right.
    pub steps: Vec<String>,
    /// Each chart's name, its value at each step, and the value of its reference line.
    pub panels: Vec<(String, Vec<f64>, f64)>,
}
