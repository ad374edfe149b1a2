"""The parts of the lessons, charts and coach that are particular to Zone Mortalis."""
