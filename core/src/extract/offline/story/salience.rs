//! How likely a recap is to tell of each sentence: a logistic regression over [`features`].
//! `core/examples/train_salience` writes the weights.

use super::features;
use super::reading::Reading;

const WEIGHTS: &str = include_str!("salience.txt");

fn weight(name: &str) -> f32 {
    let written = WEIGHTS.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
    written.and_then(|weight| weight.parse().ok()).unwrap_or(0.0)
}

pub fn scores(reading: &Reading) -> Vec<f32> {
    let (bias, weights): (_, Vec<_>) = (weight("bias"), features::names().iter().map(|name| weight(name)).collect());
    let mut scores = Vec::new();
    features::each(reading, |_, row| {
        scores.push(bias + row.iter().zip(&weights).map(|(number, weight)| number * weight).sum::<f32>())
    });
    scores
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weights_were_trained_on_these_features() {
        let trained = WEIGHTS.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split(' ').next());
        assert_eq!(trained.skip(1).collect::<Vec<_>>(), features::names());
    }
}
