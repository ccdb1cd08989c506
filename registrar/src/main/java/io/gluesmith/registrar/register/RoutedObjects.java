package io.gluesmith.registrar.register;

import io.gluesmith.registrar.rules.RuleMatch;
import io.gluesmith.registrar.rules.S3Key;
import java.util.List;
import java.util.Map;

/**
 * Objects sorted by who wants them.
 *
 * @param misfits those whose rule is broken or does not fit
 * @param strays those that neither a rule nor a lake knows, with the reason; hidden files are not among them
 */
record RoutedObjects(
        List<TableClaim> claims, List<RegistrationFailure> misfits, Map<S3Key, RuleMatch.Ignored> strays) {}
