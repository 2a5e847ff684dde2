/* Marks a parameter that an interface of the JVM prescribes. */
#ifndef HOTLINE_UNUSED_H
#define HOTLINE_UNUSED_H

#define UNUSED __attribute__((unused))

#endif
