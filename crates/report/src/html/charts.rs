//! Charts as inline SVG. Across the page they are laid out in percentages, so they stretch to any
//! screen while their text keeps its size.

use maud::{Markup, html};

use crate::{Bar, Cell, Curve, DotPlot, Trends, Unit, thousands};

fn percent(share: f64) -> String {
    format!("{:.2}%", 100.0 * share)
}

pub(super) fn bars(bars: &[Bar]) -> Markup {
    let most = bars.iter().map(|bar| bar.share).fold(0.0, f64::max);
    html! {
        div.chart.narrow {
            @for Bar { label, share } in bars {
                span.label { (label) }
                svg height="18" aria-hidden="true" { rect.ink y="2" height="14" width=(percent(share / most)) {} }
                span.figure { (Unit::Rate.show(*share)) }
            }
        }
    }
}

/// Maps figures to a share of the chart's width.
struct Axis {
    logarithmic: bool,
    ends: [f64; 2],
    ticks: Vec<(f64, String)>,
}

impl Axis {
    fn new(figures: impl Iterator<Item = f64> + Clone, unit: Unit) -> Self {
        let most = figures.clone().fold(0.0, f64::max);
        if unit == Unit::Amount {
            let least = figures.filter(|figure| *figure > 0.0).fold(most.max(1.0), f64::min);
            let [first, last] =
                [libm::log10(least).floor() as i32, libm::log10(most.max(1.0)).ceil() as i32];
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
        let (least, scale) =
            (figures.fold(0.0, f64::min), if unit == Unit::Points { 100.0 } else { 1.0 });
        let round = (-2..6)
            .flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * libm::exp10(power.into())));
        let step =
            round.into_iter().find(|step| most - least <= 5.0 * step).unwrap_or(most - least);
        let [first, last] = [(least / step).floor() as i32, (most / step).ceil() as i32];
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

    fn at(&self, figure: f64) -> String {
        let (along, [first, last]) =
            (if self.logarithmic { libm::log10(figure) } else { figure }, self.ends);
        percent(0.04 + 0.92 * ((along - first) / (last - first)).clamp(0.0, 1.0))
    }
}

/// A dot and a diamond differ in shape, not only in colour.
fn dot(x: &str) -> Markup {
    html! { circle.ink cx=(x) cy="12" r="4.5" {} }
}

fn diamond(x: &str) -> Markup {
    html! { svg x=(x) y="12" { path.mark d="M-6 0 0-6 6 0 0 6z" {} } }
}

pub(super) fn dot_plot(plot: &DotPlot) -> Markup {
    let axis = Axis::new(
        plot.dots.iter().flat_map(|dot| [dot.span.low, dot.span.high].into_iter().chain(dot.mark)),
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
                    @let told = format!("{} ({})", plot.unit.show(row.span.value), Cell::Interval(row.span.low, row.span.high, plot.unit));
                    span.label { (row.label) }
                    svg height="24" role="img" aria-label=(told) {
                        title { (told) }
                        @for (tick, _) in &axis.ticks { line.rule.zero[*tick == 0.0] x1=(axis.at(*tick)) x2=(axis.at(*tick)) y2="24" {} }
                        @if let Some(mark) = row.mark {
                            line.link x1=(axis.at(mark)) x2=(axis.at(row.span.value)) y1="12" y2="12" {}
                            (diamond(&axis.at(mark)))
                        }
                        line.whisker x1=(axis.at(row.span.low)) x2=(axis.at(row.span.high)) y1="12" y2="12" {}
                        (dot(&axis.at(row.span.value)))
                    }
                    span.figure { (plot.unit.show(row.span.value)) }
                }
                span.label {}
                svg height="20" aria-hidden="true" { @for (tick, label) in &axis.ticks { text x=(axis.at(*tick)) y="14" { (label) } } }
            }
        }
    }
}

/// A curve's points from left to right, each as its place in the curve and a share of the chart's width.
/// Numbers lie to scale, and other values are evenly spaced.
fn spaced(curve: &Curve) -> Vec<(usize, f64)> {
    let even = || (0..curve.points.len()).map(|at| at as f64).collect();
    let mut along =
        Vec::from_iter(curve.numbers.clone().unwrap_or_else(even).into_iter().enumerate());
    along.sort_by(|one, other| one.1.total_cmp(&other.1));
    let [least, most] = [along.first(), along.last()].map(|end| end.map_or(0.0, |end| end.1));
    let share = |number: f64| if most > least { (number - least) / (most - least) } else { 0.5 };
    along.into_iter().map(|(at, number)| (at, share(number))).collect()
}

pub(super) fn curve(curve: &Curve) -> Markup {
    /// The least share of the width between two labels.
    const LABEL_GAP: f64 = 0.16;
    let (count, spaced) = (curve.points.len(), spaced(curve));
    let x = |share: f64| percent(0.13 + 0.82 * share);
    let mut labelled = spaced.clone();
    labelled.dedup_by(|next, last| next.1 - last.1 < LABEL_GAP);
    let y = |rate: f64| format!("{:.1}", 190.0 - 180.0 * rate);
    html! {
        figure {
            figcaption { (curve.title) }
            svg.curve height="215" role="img" aria-label=(curve.title) {
                @for quarter in 0..=4 {
                    @let level = y(f64::from(quarter) / 4.0);
                    line.rule x1="36" x2="100%" y1=(level) y2=(level) {}
                    text.scale x="32" y=(level) dy="4" { (25 * quarter) "%" }
                }
                line.link x1="36" x2="100%" y1=(y(curve.level)) y2=(y(curve.level)) {}
                @for (&(from, left), &(to, right)) in spaced.iter().zip(spaced.iter().skip(1)) {
                    line.trend x1=(x(left)) y1=(y(curve.points[from].1.value)) x2=(x(right)) y2=(y(curve.points[to].1.value)) {}
                }
                @for &(at, share) in &spaced {
                    @let (value, rate, more) = &curve.points[at];
                    line.whisker x1=(x(share)) x2=(x(share)) y1=(y(rate.low)) y2=(y(rate.high)) {}
                    circle.ink cx=(x(share)) cy=(y(rate.value)) r=(if count > 40 { 2 } else { 4 }) {
                        title { (value) ": " (Unit::Rate.show(rate.value)) " " (more) }
                    }
                }
                @for &(at, share) in &labelled { text x=(x(share)) y="208" { (curve.points[at].0) } }
            }
        }
    }
}

/// Each panel has its own scale, from 0.
pub(super) fn trends(trends: &Trends) -> Markup {
    let x = |at: usize| percent((at as f64 + 0.5) / trends.steps.len() as f64);
    html! {
        figure {
            figcaption { (trends.title) }
            div.panels {
                @for (name, figures, level) in &trends.panels {
                    @let most = figures.iter().copied().fold(level.max(f64::MIN_POSITIVE), f64::max);
                    @let y = |figure: f64| format!("{:.1}", 100.0 - 78.0 * figure / most);
                    div {
                        b { (name) } " " span.note { "costs " (thousands(level)) }
                        svg height="120" role="img" aria-label=(name) {
                            line.rule x2="100%" y1="100" y2="100" {}
                            line.level x2="100%" y1=(y(*level)) y2=(y(*level)) {}
                            @for (at, (step, &figure)) in trends.steps.iter().zip(figures).enumerate() {
                                @if at > 0 { line.trend x1=(x(at - 1)) y1=(y(figures[at - 1])) x2=(x(at)) y2=(y(figure)) {} }
                                circle.ink cx=(x(at)) cy=(y(figure)) r="4" {}
                                text.halo x=(x(at)) y=(y(figure)) dy="-8" { (Unit::Amount.show(figure)) }
                                text x=(x(at)) y="115" { (step) }
                            }
                        }
                    }
                }
            }
        }
    }
}
