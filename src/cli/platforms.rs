//! The values of `--platform`.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::model::platform::Platform;

pub fn parser() -> impl TypedValueParser<Value = Platform> {
    PossibleValuesParser::new(Platform::ALL.map(Platform::name)).map(|name| {
        let named = Platform::ALL.into_iter().find(|platform| platform.name() == name);
        named.expect("only a platform's name is let through")
    })
}
