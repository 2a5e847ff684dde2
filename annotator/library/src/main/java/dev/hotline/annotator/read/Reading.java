package dev.hotline.annotator.read;

import dev.hotline.annotator.profile.Profile;
import dev.hotline.format.Event;
import java.util.Set;

/**
 * What one file holds of one event.
 *
 * @param profile with the lines as the JVM gave them, and each recording's weights as recorded
 * @param offered the events of all its recordings
 * @param leftOut the events of those that are not in the profile
 */
public record Reading(Profile profile, Set<Event> offered, Set<Event> leftOut) {}
