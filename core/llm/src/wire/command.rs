//! An assistant's own command line: the prompt is its input, and the reply its output.

use crate::failure::{Failure, overflows, shortened};
use crate::step::HttpResponse;

/// The status is the exit code. When that is not 0, the body is what the command said of its failure.
pub fn text(response: &HttpResponse) -> Result<String, Failure> {
    match response.status {
        0 => Ok(response.body.clone()),
        _ if overflows(&response.body.to_lowercase()) => Err(Failure::Overflow),
        code => Err(Failure::Exited(code, shortened(&response.body))),
    }
}
