//! Codes for secrets, trust and launching tools.

codes! {
    SECRET_UNKNOWN = "reach::secret::unknown", Refused, "Neither the catalog nor the manifest has a secret of that name.";
    SECRET_IN_ARGUMENTS = "reach::secret::in_arguments", Refused, "A secret's value was given as an argument, where other users and the shell's history can see it.";
    SECRET_INVALID = "reach::secret::invalid", Refused, "The value is empty, or is not a key, cookies or a proxy's address as that secret needs.";
    SECRET_INCOMPLETE = "reach::secret::incomplete", Refused, "The cookies lack one that the site's login needs.";
    SECRET_TOO_LARGE = "reach::secret::too_large", Refused, "The value is over 1 MiB.";
    SECRET_COMMAND = "reach::secret::command_failed", Failed, "The program that `secret-commands` names for a secret could not be started, failed, or took too long.";
    LOGIN_NO_COOKIES = "reach::login::no_cookies", Refused, "The channel takes no cookies, so a browser has nothing to give it.";
    LOGIN_NO_BROWSER = "reach::login::no_browser", Refused, "No browser is named, the named one is not there, or this system can't drive one.";
    LOGIN_FAILED = "reach::login::failed", Failed, "The browser did not answer as Chromium does, or was closed before the login was complete.";
    IMPORT_NOT_FOUND = "reach::import::not_found", Refused, "Agent Reach has stored nothing in this home folder.";
    IMPORT_UNREADABLE = "reach::import::unreadable", Refused, "Agent Reach's `config.yaml` is not a map of keys to values.";
    PROXY_UNSUPPORTED = "reach::proxy::unsupported", Refused, "The stored proxy is of a kind that the tool can't use.";
    TRUST_REQUIRED = "reach::trust::required", Refused, "The manifest has packs, custom channels, tools or servers that you have not agreed to, as they are now.";
    CUSTOM_NAME_TAKEN = "reach::custom::name_taken", Refused, "A custom channel, tool, command or secret has a name that is already in use.";
    CUSTOM_SECRET = "reach::custom::foreign_secret", Refused, "A custom channel asks for a secret that it does not define itself.";
    CUSTOM_LAUNCH = "reach::custom::launch", Refused, "A custom tool's `launch` rules name a bad path, variable or placeholder.";
    CUSTOM_INVALID = "reach::custom::invalid", Refused, "A custom channel refers to something that it lacks, or its parts don't fit together.";
    COMMAND_UNKNOWN = "reach::run::unknown_command", Refused, "No applied tool has that command.";
    LAUNCH_FAILED = "reach::run::failed", Failed, "The system could not start a tool's command.";
}
