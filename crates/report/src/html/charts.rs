//! Charts as inline SVG. Across the page they are laid out in percentages, so they stretch to any
//! screen while their text keeps its size.

use maud::{Markup, html};

use crate::{Bar, Cell, DotPlot, LineChart, Point, SmallMultiples, Unit, thousands};

fn percent(share: f64) -> String {
    format!("{:.2}%", 100.0 * share)
}

pub(super) fn bars(bars: &[Bar]) -> Markup {
    let max = bars.iter().map(|bar| bar.share).fold(0.0, f64::max);
    html! {
        div.chart.narrow {
            @for Bar { label, share } in bars {
                span.label { (label) }
                svg height="18" aria-hidden="true" { rect.ink y="2" height="14" width=(percent(share / max)) {} }
                span.figure { (Unit::Rate.show(*share)) }
            }
        }
    }
}

/// Maps values to positions across a chart.
struct Axis {
    logarithmic: bool,
    ends: [f64; 2],
    ticks: Vec<(f64, String)>,
}

impl Axis {
    fn new(values: impl Iterator<Item = f64> + Clone, unit: Unit) -> Self {
        let max = values.clone().fold(0.0, f64::max);
        if unit == Unit::Amount {
            let min = values.filter(|figure| *figure > 0.0).fold(max.max(1.0), f64::min);
            let [first, last] =
                [libm::log10(min).floor() as i32, libm::log10(max.max(1.0)).ceil() as i32];
            let last = last.max(first + 1);
            let powers = (first..=last)
                .step_by((last - first) as usize / 5 + 1)
                .map(|power| libm::exp10(power.into()));
            let label = |tick: f64| {
                if tick >= 1e7 {
                    format!("{}M", thousands(tick / 1e6))
                } else if tick >= 1.0 {
                    thousands(tick)
                } else {
                    tick.to_string()
                }
            };
            return Self {
                logarithmic: true,
                ends: [first, last].map(f64::from),
                ticks: powers.map(|tick| (tick, label(tick))).collect(),
            };
        }
        let (min, scale) =
            (values.fold(0.0, f64::min), if unit == Unit::Points { 100.0 } else { 1.0 });
        let round = (-2..6)
            .flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * libm::exp10(power.into())));
        let step = round.into_iter().find(|step| max - min <= 5.0 * step).unwrap_or(max - min);
        let [first, last] = [(min / step).floor() as i32, (max / step).ceil() as i32];
        let tick = |steps: i32| {
            (
                f64::from(steps) * step,
                ((f64::from(steps) * step * scale * 100.0).round() / 100.0).to_string(),
            )
        };
        let last = last.max(first + 1);
        Self {
            logarithmic: false,
            ends: [first, last].map(|end| tick(end).0),
            ticks: (first..=last).map(tick).collect(),
        }
    }

    fn position(&self, figure: f64) -> String {
        let (along, [first, last]) =
            (if self.logarithmic { libm::log10(figure) } else { figure }, self.ends);
        percent(0.04 + 0.92 * ((along - first) / (last - first)).clamp(0.0, 1.0))
    }
}

/// Draws a dot, which differs from a diamond in shape and not only in colour.
fn dot(x: &str) -> Markup {
    html! { circle.ink cx=(x) cy="12" r="4.5" {} }
}

fn diamond(x: &str) -> Markup {
    html! { svg x=(x) y="12" { path.mark d="M-6 0 0-6 6 0 0 6z" {} } }
}

pub(super) fn dot_plot(plot: &DotPlot) -> Markup {
    let axis = Axis::new(
        plot.dots.iter().flat_map(|dot| {
            [dot.measurement.low, dot.measurement.high].into_iter().chain(dot.mark)
        }),
        plot.unit,
    );
    html! {
        figure {
            figcaption {
                svg.key { (dot("9")) } (plot.dot_name) ", with its 95% interval"
                @if !plot.mark_name.is_empty() { " " span.together { svg.key { (diamond("9")) } (plot.mark_name) } }
            }
            div.chart.dots {
                @for row in &plot.dots {
                    @let description = format!("{} ({})", plot.unit.show(row.measurement.value), Cell::Interval(row.measurement.low, row.measurement.high, plot.unit));
                    span.label { (row.label) }
                    svg height="24" role="img" aria-label=(description) {
                        title { (description) }
                        @for (tick, _) in &axis.ticks { line.rule.zero[*tick == 0.0] x1=(axis.position(*tick)) x2=(axis.position(*tick)) y2="24" {} }
                        @if let Some(mark) = row.mark {
                            line.link x1=(axis.position(mark)) x2=(axis.position(row.measurement.value)) y1="12" y2="12" {}
                            (diamond(&axis.position(mark)))
                        }
                        line.whisker x1=(axis.position(row.measurement.low)) x2=(axis.position(row.measurement.high)) y1="12" y2="12" {}
                        (dot(&axis.position(row.measurement.value)))
                    }
                    span.figure { (plot.unit.show(row.measurement.value)) }
                }
                span.label {}
                svg height="20" aria-hidden="true" { @for (tick, label) in &axis.ticks { text x=(axis.position(*tick)) y="14" { (label) } } }
            }
        }
    }
}

/// Returns a chart's points from left to right, each as its index and a share of the chart's width.
/// Numbers lie to scale, and other values are evenly spaced.
fn spaced(chart: &LineChart) -> Vec<(usize, f64)> {
    let even = || (0..chart.points.len()).map(|index| index as f64).collect();
    let mut along =
        Vec::from_iter(chart.numbers.clone().unwrap_or_else(even).into_iter().enumerate());
    along.sort_by(|one, other| one.1.total_cmp(&other.1));
    let [min, max] = [along.first(), along.last()].map(|end| end.map_or(0.0, |end| end.1));
    let share = |number: f64| if max > min { (number - min) / (max - min) } else { 0.5 };
    along.into_iter().map(|(index, number)| (index, share(number))).collect()
}

pub(super) fn line_chart(chart: &LineChart) -> Markup {
    /// The least share of the width between two labels.
    const LABEL_GAP: f64 = 0.16;
    let (count, spaced) = (chart.points.len(), spaced(chart));
    let x = |share: f64| percent(0.13 + 0.82 * share);
    let mut labelled = spaced.clone();
    labelled.dedup_by(|next, last| next.1 - last.1 < LABEL_GAP);
    let y = |rate: f64| format!("{:.1}", 190.0 - 180.0 * rate);
    html! {
        figure {
            figcaption { (chart.title) }
            svg.curve height="215" role="img" aria-label=(chart.title) {
                @for quarter in 0..=4 {
                    @let level = y(f64::from(quarter) / 4.0);
                    line.rule x1="36" x2="100%" y1=(level) y2=(level) {}
                    text.scale x="32" y=(level) dy="4" { (25 * quarter) "%" }
                }
                line.link x1="36" x2="100%" y1=(y(chart.reference)) y2=(y(chart.reference)) {}
                @for (&(from, left), &(to, right)) in spaced.iter().zip(spaced.iter().skip(1)) {
                    line.trend x1=(x(left)) y1=(y(chart.points[from].rate.value)) x2=(x(right)) y2=(y(chart.points[to].rate.value)) {}
                }
                @for &(index, share) in &spaced {
                    @let Point { label, rate, detail } = &chart.points[index];
                    line.whisker x1=(x(share)) x2=(x(share)) y1=(y(rate.low)) y2=(y(rate.high)) {}
                    circle.ink cx=(x(share)) cy=(y(rate.value)) r=(if count > 40 { 2 } else { 4 }) {
                        title { (label) ": " (Unit::Rate.show(rate.value)) " " (detail) }
                    }
                }
                @for &(index, share) in &labelled { text x=(x(share)) y="208" { (chart.points[index].label) } }
            }
        }
    }
}

/// Draws each panel with its own vertical scale, which starts at 0.
pub(super) fn small_multiples(charts: &SmallMultiples) -> Markup {
    let x = |index: usize| percent((index as f64 + 0.5) / charts.steps.len() as f64);
    html! {
        figure {
            figcaption { (charts.title) }
            div.panels {
                @for (name, values, level) in &charts.panels {
                    @let max = values.iter().copied().fold(level.max(f64::MIN_POSITIVE), f64::max);
                    @let y = |figure: f64| format!("{:.1}", 100.0 - 78.0 * figure / max);
                    div {
                        b { (name) } " " span.note { "costs " (thousands(level)) }
                        svg height="120" role="img" aria-label=(name) {
                            line.rule x2="100%" y1="100" y2="100" {}
                            line.level x2="100%" y1=(y(*level)) y2=(y(*level)) {}
                            @for (index, (step, &figure)) in charts.steps.iter().zip(values).enumerate() {
                                @if index > 0 { line.trend x1=(x(index - 1)) y1=(y(values[index - 1])) x2=(x(index)) y2=(y(figure)) {} }
                                circle.ink cx=(x(index)) cy=(y(figure)) r="4" {}
                                text.halo x=(x(index)) y=(y(figure)) dy="-8" { (Unit::Amount.show(figure)) }
                                text x=(x(index)) y="115" { (step) }
                            }
                        }
                    }
                }
            }
        }
    }
}
