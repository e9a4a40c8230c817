//! Levenberg-Marquardt, for a function that has no derivatives written out.

use levenberg_marquardt::{LeastSquaresProblem, LevenbergMarquardt};
use nalgebra::storage::Owned;
use nalgebra::{DMatrix, DVector, Dyn};

/// A derivative is taken over this share of a number's size.
const STEP: f64 = 1e-6;
/// The search ends when a step gains less than this share.
const LEAST_GAIN: f64 = 1e-3;
/// It gives up after this many trials for each number.
const PATIENCE: usize = 8;

type Residuals<'a> = &'a dyn Fn(&[f64]) -> Vec<f64>;
/// The nearest value that the number at an index may take.
type Allowed<'a> = &'a dyn Fn(usize, f64) -> f64;

struct Problem<'a> {
    numbers: Vec<f64>,
    /// The residuals of those numbers.
    current: Vec<f64>,
    residuals: Residuals<'a>,
    allowed: Allowed<'a>,
}

/// The numbers near `start` whose residuals have the least mean square, and that mean.
pub(super) fn least_squares(start: Vec<f64>, residuals: Residuals, allowed: Allowed) -> (Vec<f64>, f64) {
    let problem = Problem { current: residuals(&start), numbers: start, residuals, allowed };
    let solver = LevenbergMarquardt::new().with_ftol(LEAST_GAIN).with_xtol(STEP).with_patience(PATIENCE);
    let (Problem { numbers, current, .. }, _) = solver.minimize(problem);
    (numbers, current.iter().map(|residual| residual * residual).sum::<f64>() / current.len() as f64)
}

impl LeastSquaresProblem<f64, Dyn, Dyn> for Problem<'_> {
    type ResidualStorage = Owned<f64, Dyn>;
    type JacobianStorage = Owned<f64, Dyn, Dyn>;
    type ParameterStorage = Owned<f64, Dyn>;

    fn set_params(&mut self, numbers: &DVector<f64>) {
        self.numbers =
            numbers.iter().enumerate().map(|(index, &number)| (self.allowed)(index, number)).collect();
        self.current = (self.residuals)(&self.numbers);
    }

    fn params(&self) -> DVector<f64> {
        self.numbers.clone().into()
    }

    fn residuals(&self) -> Option<DVector<f64>> {
        Some(self.current.clone().into())
    }

    fn jacobian(&self) -> Option<DMatrix<f64>> {
        let column = |(index, &number): (usize, &f64)| {
            let size = STEP * (number.abs() + 1.0);
            // At the top of its range, a number can only be tried lower.
            let step = if (self.allowed)(index, number + size) < number + size / 2.0 { -size } else { size };
            let mut moved = self.numbers.clone();
            moved[index] += step;
            (self.residuals)(&moved)
                .into_iter()
                .zip(&self.current)
                .map(move |(after, before)| (after - before) / step)
        };
        let columns = self.numbers.iter().enumerate().flat_map(column);
        Some(DMatrix::from_iterator(self.current.len(), self.numbers.len(), columns))
    }
}
