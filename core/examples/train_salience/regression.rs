//! Weighted logistic regression, by gradient descent over one example at a time in a fixed order.

const EPOCHS: usize = 20;
/// The cost of a weight's square, against the loss summed over all examples.
const SHRINKAGE: f32 = 25.0;
/// A prime, so that stepping by it visits the examples of different sessions in turn.
const STRIDE: usize = 7919;

pub struct Example {
    pub numbers: Vec<f32>,
    pub is_key: bool,
    pub weight: f32,
}

pub struct Model {
    pub bias: f32,
    pub weights: Vec<f32>,
}

pub fn fit(examples: &[Example]) -> Model {
    let mut model = Model { bias: 0.0, weights: vec![0.0; examples.first().map_or(0, |first| first.numbers.len())] };
    let shrinkage = SHRINKAGE / examples.len() as f32;
    for epoch in 0..EPOCHS {
        let rate = 0.02 * 0.78_f32.powf(epoch as f32);
        for example in (0..examples.len()).map(|step| &examples[step * STRIDE % examples.len()]) {
            let odds = model.bias
                + model.weights.iter().zip(&example.numbers).map(|(weight, number)| weight * number).sum::<f32>();
            let error = example.weight * (1.0 / (1.0 + (-odds).exp()) - f32::from(u8::from(example.is_key)));
            model.bias -= rate * error;
            for (weight, number) in model.weights.iter_mut().zip(&example.numbers) {
                *weight -= rate * (error * number + shrinkage * *weight);
            }
        }
    }
    model
}
