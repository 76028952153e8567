//! The points that a side's ships stand on. Fleets bunch, so there are few of them.

pub(super) struct Positions {
    /// Each point with its number of ships, in rising order.
    points: Vec<(i64, u32)>,
}

impl Positions {
    pub fn new(ships: u32) -> Self {
        Self { points: Vec::with_capacity(ships as usize + 1) }
    }

    pub fn reset(&mut self, point: i64, ships: u32) {
        self.points.clear();
        self.points.push((point, ships));
    }

    #[inline]
    fn place(&self, point: i64) -> usize {
        self.points.partition_point(|&(other, _)| other < point)
    }

    #[inline(never)]
    pub fn shift(&mut self, from: i64, to: i64) {
        self.arrive(to);
        self.leave(from);
    }

    fn arrive(&mut self, point: i64) {
        let at = self.place(point);
        match self.points.get_mut(at) {
            Some((other, ships)) if *other == point => *ships += 1,
            _ => self.points.insert(at, (point, 1)),
        }
    }

    pub fn leave(&mut self, point: i64) {
        let at = self.place(point);
        self.points[at].1 -= 1;
        if self.points[at].1 == 0 {
            self.points.remove(at);
        }
    }

    /// How far it is from `point` to the nearest ship down the line, and to the nearest at that
    /// point or up the line. Where there is none, it is `i64::MAX`.
    #[inline]
    pub fn gaps(&self, point: i64) -> [i64; 2] {
        let at = self.place(point);
        [at.wrapping_sub(1), at]
            .map(|at| self.points.get(at).map_or(i64::MAX, |(other, _)| (other - point).abs()))
    }
}
