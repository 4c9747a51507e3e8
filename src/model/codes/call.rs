//! Codes for operations.

codes! {
    CALL_LOGIN = "reach::call::login", Failed, "The site rejected the stored login, or wants one.";
    CALL_BLOCKED = "reach::call::blocked", Failed, "The site answered with a block page or refused this address.";
    CALL_RATE_LIMITED = "reach::call::rate_limited", Failed, "The site asked for fewer requests.";
    CALL_NETWORK = "reach::call::network", Failed, "The site could not be reached.";
}
