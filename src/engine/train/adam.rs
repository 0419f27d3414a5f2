//! The optimiser of the trainers.

/// Adam (Kingma and Ba, 2015): moves along the gradient, scaled for each parameter by its usual size.
pub(crate) struct Adam {
    momentum: Vec<f32>,
    power: Vec<f32>,
    rounds: i32,
}

impl Adam {
    /// The shares of the old value and of the new one in each running mean.
    const MOMENTUM_KEPT: f32 = 0.8;
    const MOMENTUM_ADDED: f32 = 0.2;
    const POWER_KEPT: f32 = 0.99;
    const POWER_ADDED: f32 = 0.01;

    pub(crate) fn new(parameters: usize) -> Adam {
        Adam { momentum: vec![0.0; parameters], power: vec![0.0; parameters], rounds: 0 }
    }

    pub(crate) fn changes(&mut self, gradient: &[f32], rate: f32) -> Vec<f32> {
        self.rounds += 1;
        let warm_up = 1.0 - Adam::POWER_KEPT.powi(self.rounds);
        let parameters = gradient.iter().zip(&mut self.momentum).zip(&mut self.power);
        parameters
            .map(|((slope, momentum), power)| {
                *momentum = Adam::MOMENTUM_KEPT * *momentum + Adam::MOMENTUM_ADDED * slope;
                *power = Adam::POWER_KEPT * *power + Adam::POWER_ADDED * slope * slope;
                // The added 1 holds back the weights of features that are too rare to learn from.
                -rate * *momentum / ((*power / warm_up).sqrt() + 1.0)
            })
            .collect()
    }
}
