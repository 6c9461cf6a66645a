pub mod model;
pub mod outline;
