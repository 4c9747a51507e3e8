//! Reading from channels with `reach call`.
